"""BenchEnv as a gymnasium.Env. Importing this registers "labgate/Bench-v0"."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from labgate_env import BenchEnv
from labgate_protocol import Observation

Vector = NDArray[np.float32]

WORDS = (
    "wait",
    "heat_up",
    "cool_down",
    "add_acid",
    "add_base",
    "speed_up_stir",
    "slow_down_stir",
    "toggle_valve",
    "clear_alarm",
)
# Each quantity is divided by its scale, and clipped to between -1 and 1.
SCALES = {
    "temperature_c": 100.0,
    "ph": 14.0,
    "stir_rpm": 2000.0,
    "valve": 1.0,
    "alarm": 1.0,
    "bath_c": 100.0,
    "setpoint_c": 100.0,
    "target_temperature_c": 100.0,
    "target_ph": 14.0,
    "target_stir_rpm": 2000.0,
    "target_valve": 1.0,
}


def to_vector(seen: Observation) -> Vector:
    """The quantities of SCALES, then for each a 1 if it is known. An unknown one is 0."""
    values: dict[str, Any] = {
        **seen["state"],
        **{f"target_{key}": value for key, value in seen["target"].items()},
    }
    if thermostat := seen.get("thermostat"):
        values["bath_c"] = thermostat["bath_c"]
        values["setpoint_c"] = thermostat["setpoint_c"] if thermostat["running"] else None
    picked = [values.get(key) for key in SCALES]
    scaled = [
        (value == "open" if isinstance(value, str) else value or 0) / scale
        for value, scale in zip(picked, SCALES.values())
    ]
    known = [value is not None for value in picked]
    return np.array(np.clip(scaled + known, -1, 1), dtype=np.float32)


class GymBench(gymnasium.Env[Vector, np.int64]):
    """One of the nine words each period. info["observation"] has all that an agent is told."""

    def __init__(self, suite: str = "standard", bench: str | None = None) -> None:
        self.action_space = gymnasium.spaces.Discrete(len(WORDS))
        self.observation_space = gymnasium.spaces.Box(-1, 1, (2 * len(SCALES),), np.float32)
        self._bench = BenchEnv(suite, bench)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        seen, info = self._bench.reset(seed=seed, options=options)
        return to_vector(seen), {**info, "observation": seen}

    def step(self, action: np.int64) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"an action is a whole number below {len(WORDS)}, not {action!r}")
        seen, reward, terminated, truncated, info = self._bench.step(WORDS[action])
        return to_vector(seen), reward, terminated, truncated, {**info, "observation": seen}

    def close(self) -> None:
        self._bench.close()


gymnasium.register("labgate/Bench-v0", entry_point="labgate_gym:GymBench")
