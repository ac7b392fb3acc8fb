"""Holds the wrappers in examples/python to their promises. With "gym", Gymnasium's own checker."""

import sys

from agent import Agent
from labgate_env import BenchEnv, LabgateError


def refused(call):
    try:
        call()
    except LabgateError:
        return True
    return False


def play(env, **reset):
    seen, _ = env.reset(**reset)
    agent, steps = Agent(), []
    while not steps or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(agent.decide(seen)["actions"]))
        seen = steps[-1][0]
    return steps


if sys.argv[1:] == ["gym"]:
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    import labgate_gym  # noqa: F401

    with gymnasium.make("labgate/Bench-v0") as made:
        check_env(made.unwrapped, skip_render_check=True)
else:
    with BenchEnv() as env:
        assert refused(lambda: env.step("wait"))
        first = play(env, seed=1)
        assert first[-1][2:4] == (True, False) and first[-1][4]["outcome"] == "succeeded"
        assert refused(lambda: env.step("wait"))
        env.reset(seed=2)
        seen, reward, *_ = env.step({"do": "set_temperature", "c": 90})
        assert seen["last"][0]["result"] == "vetoed"
        assert env.step("explode")[0]["last"][0]["result"] == "ignored"
        assert refused(lambda: env.reset(seed=2**70))
        assert play(env, seed=1) == first, "a seed repeats, even after an abandoned episode"
        assert play(env)[-1][4]["task"] == 1
    assert refused(env.reset)
    with BenchEnv("classic") as env:
        env.reset(seed=1, options={"task": 3})
        assert [env.step([])[2:4] for _ in range(15)] == [(False, False)] * 14 + [(False, True)]
