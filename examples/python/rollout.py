"""Plays episodes with agent.py as the policy: python3 examples/python/rollout.py [EPISODES]."""

import sys
import time

from agent import Agent
from labgate_env import BenchEnv


def main(episodes: int) -> None:
    steps, began = 0, time.monotonic()
    with BenchEnv("standard") as env:
        for episode in range(episodes):
            seen, info = env.reset(seed=1 if episode == 0 else None)
            agent, total, over = Agent(), 0.0, False
            while not over:
                seen, reward, terminated, truncated, info = env.step(agent.decide(seen)["actions"])
                total, over, steps = total + reward, terminated or truncated, steps + 1
            print(
                f"task {info['task']}: {info['outcome']} at step {seen['step']}, return {total:.1f}"
            )
    print(f"{steps} steps in {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
