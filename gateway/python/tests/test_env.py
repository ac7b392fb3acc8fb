import json
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from labgate import LabgateError
from labgate.env import BenchEnv
from labgate.gym import to_actions
from labgate.protocol import BenchFacts, Observation

EXAMPLES = Path(__file__).parents[3] / "examples/python"


@pytest.fixture(scope="module")
def env():
    with BenchEnv() as env:
        yield env


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(EXAMPLES)])


def play(env, **reset):
    from agent import Agent

    seen, _ = env.reset(**reset)
    agent, steps = Agent(), []
    while not steps or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(agent.decide(seen)["actions"]))
        seen = steps[-1][0]
    return steps


def test_one_process_serves_many_episodes_and_a_seed_repeats(env, examples):
    first = play(env, seed=1)
    assert first[-1][2:4] == (True, False)
    assert first[-1][4]["outcome"] == "succeeded"
    with pytest.raises(LabgateError):
        env.step("wait")
    env.reset(seed=2)
    assert env.step({"do": "set_temperature", "c": 90})[0]["last"][0]["result"] == "vetoed"
    assert env.step("explode")[0]["last"][0]["result"] == "ignored"
    with pytest.raises(LabgateError):
        env.reset(seed=2**70)
    assert play(env, seed=1) == first
    assert play(env)[-1][4]["task"] == 1


def test_time_running_out_truncates():
    with BenchEnv("classic") as env:
        with pytest.raises(LabgateError):
            env.step("wait")
        env.reset(seed=1, options={"task": 3})
        assert [env.step([])[2:4] for _ in range(15)] == [(False, False)] * 14 + [(False, True)]
    with pytest.raises(LabgateError, match="has ended"):
        env.reset()


def test_the_types_name_what_an_agent_is_told(env):
    seen, _ = env.reset(seed=1)
    for told, kind in [(seen, Observation), (seen["bench"], BenchFacts)]:
        assert kind.__required_keys__ <= told.keys() <= kind.__annotations__.keys()


@pytest.mark.parametrize("name", ["labgate/Bench-v0", "labgate/BenchContinuous-v0"])
def test_gymnasiums_own_checker_accepts(name):
    with gymnasium.make(name) as made:
        check_env(made.unwrapped, skip_render_check=True)


def test_continuous_controls_span_the_envelope_and_the_largest_dose(env):
    seen, _ = env.reset(seed=1)
    actions = to_actions(np.array([-0.2, -0.4, -0.4, 1, 1]), seen)
    assert actions == [
        {"do": "set_stir", "rpm": 300},
        {"do": "set_temperature", "c": 30},
        {"do": "dose", "device": "acid-pump", "ml": 2},
        {"do": "set_valve", "open": True},
    ]
    under_the_smallest_dose = np.array([-0.2, 0.05, -0.4, 1, 1])
    for _ in range(4):
        seen, *_ = env.step(to_actions(under_the_smallest_dose, seen))
    assert to_actions(under_the_smallest_dose, seen) == []


@pytest.mark.parametrize("controls", [[0, 0, 0], [0, float("nan"), 0, 0, 0]])
def test_bad_controls_are_refused(env, controls):
    with pytest.raises(ValueError, match="5 finite numbers"):
        to_actions(np.array(controls), env.reset(seed=1)[0])


def test_the_examples_run_with_nothing_installed():
    bare = [sys.executable, "-S", "-B"]
    assert b"task 0: succeeded" in subprocess.check_output([*bare, EXAMPLES / "rollout.py", "1"])


def test_the_examples_modules_are_the_packages(examples):
    import labgate_env
    import labgate_gym

    assert (labgate_env.BenchEnv, labgate_env.LabgateError) == (BenchEnv, LabgateError)
    assert (len(labgate_gym.WORDS), len(labgate_gym.SCALES)) == (9, 11)


def test_the_installed_command_runs_the_example_agent():
    agent = f"exec:'{sys.executable}' -S -B '{EXAMPLES / 'agent.py'}'"
    command = [Path(sys.executable).with_name("labgate"), "run", "--json", "--agent", agent]
    run = json.loads(subprocess.check_output(command))
    assert (run["outcome"], run["truth"]["safe"]) == ("succeeded", True)
