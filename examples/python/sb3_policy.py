"""Trains a policy with Stable-Baselines3, and plays it as an `exec:` agent.

sb3_policy.py train FOLDER SUITE STEPS
sb3_policy.py act FOLDER
"""

import pickle
import sys
from pathlib import Path

from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from labgate.gym import ContinuousGymBench, to_actions, to_vector
from labgate.protocol import Decision, Observation, run_agent


def train(folder: Path, suite: str, steps: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    env = VecNormalize(DummyVecEnv([lambda: ContinuousGymBench(suite)]))
    # Not seed 1, whose tasks `stress` scores it on.
    model = PPO("MlpPolicy", env, seed=2, batch_size=256, policy_kwargs={"log_std_init": -1})
    model.learn(steps).save(folder / "policy.zip")
    env.save(str(folder / "scales.pickle"))
    env.close()


def act(folder: Path) -> None:
    model = PPO.load(folder / "policy.zip")
    scales = pickle.loads((folder / "scales.pickle").read_bytes())

    def decide(seen: Observation) -> Decision:
        controls, _ = model.predict(scales.normalize_obs(to_vector(seen)), deterministic=True)
        return {"reason": "the policy's choice", "actions": to_actions(controls, seen)}

    run_agent(decide)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", folder, suite, steps]:
            train(Path(folder), suite, int(steps))
        case ["act", folder]:
            act(Path(folder))
        case _:
            sys.exit(__doc__)
