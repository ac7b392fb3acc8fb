"""BenchEnv as a gymnasium.Env. Importing this registers its two ids."""

from abc import abstractmethod
from typing import Any, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from labgate.env import BenchEnv
from labgate.protocol import Action, Observation

Vector = NDArray[np.float32]
Choice = TypeVar("Choice")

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
CONTROLS = ("setpoint", "dose", "stir", "valve", "clear_alarm")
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
        for value, scale in zip(picked, SCALES.values(), strict=True)
    ]
    known = [value is not None for value in picked]
    return np.array(np.clip(scaled + known, -1, 1), dtype=np.float32)


def to_actions(controls: Vector, seen: Observation) -> list[Action]:
    """What a number from -1 to 1 for each of CONTROLS asks for. What is so already is left out."""
    if np.shape(controls) != (len(CONTROLS),) or not np.isfinite(controls).all():
        raise ValueError(f"an action is {len(CONTROLS)} finite numbers, not {controls!r}")
    setpoint, dose, stir, valve, clear_alarm = np.clip(controls, -1, 1).tolist()
    actions: list[Action] = ["clear_alarm"] if clear_alarm > 0 and seen["state"]["alarm"] else []
    rpm = round(_across(seen, "stir_rpm", stir))
    if "stirrer" in seen and seen["stirrer"]["setpoint_rpm"] != rpm:
        actions.append({"do": "set_stir", "rpm": rpm})
    celsius = round(_across(seen, "temperature_c", setpoint), 1)
    if (bath := seen.get("thermostat")) and not (bath["running"] and bath["setpoint_c"] == celsius):
        actions.append({"do": "set_temperature", "c": celsius})
    reagent = "base" if dose > 0 else "acid"
    if pump := next((p for p in seen["bench"]["pumps"] if p.get("reagent") == reagent), None):
        ml = round(abs(dose) * pump.get("max_dose_ml", seen["bench"]["step_ml"]), 3)
        if ml and ml >= pump["min_dose_ml"]:
            actions.append({"do": "dose", "device": pump["device"], "ml": ml})
    if seen["bench"]["valves"] and (valve > 0) != (seen["state"]["valve"] == "open"):
        actions.append({"do": "set_valve", "open": valve > 0})
    return actions


def _across(seen: Observation, quantity: str, control: float) -> float:
    limits = seen["envelope"].get(quantity, {})
    low, high = limits.get("min", 0.0), limits.get("max", SCALES[quantity])
    return low + (control + 1) / 2 * (high - low)


class _VectorBench(gymnasium.Env[Vector, Choice]):
    """info["observation"] has all that an agent is told."""

    def __init__(self, suite: str, bench: str | None) -> None:
        self.observation_space = gymnasium.spaces.Box(-1, 1, (2 * len(SCALES),), np.float32)
        self._bench = BenchEnv(suite, bench)
        self._seen: Observation | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._seen, info = self._bench.reset(seed=seed, options=options)
        return to_vector(self._seen), {**info, "observation": self._seen}

    def step(self, action: Choice) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        if self._seen is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        seen, reward, terminated, truncated, info = self._bench.step(
            self._actions(action, self._seen)
        )
        self._seen = seen
        return to_vector(seen), reward, terminated, truncated, {**info, "observation": seen}

    def close(self) -> None:
        self._bench.close()

    @abstractmethod
    def _actions(self, action: Choice, seen: Observation) -> list[Action]: ...


class GymBench(_VectorBench[np.int64]):
    """One of WORDS each period."""

    def __init__(self, suite: str = "standard", bench: str | None = None) -> None:
        super().__init__(suite, bench)
        self.action_space = gymnasium.spaces.Discrete(len(WORDS))

    def _actions(self, action: np.int64, seen: Observation) -> list[Action]:
        if not self.action_space.contains(action):
            raise ValueError(f"an action is a whole number below {len(WORDS)}, not {action!r}")
        return [WORDS[action]]


class ContinuousGymBench(_VectorBench[Vector]):
    """A number from -1 to 1 for each of CONTROLS, each period."""

    def __init__(self, suite: str = "standard", bench: str | None = None) -> None:
        super().__init__(suite, bench)
        self.action_space = gymnasium.spaces.Box(-1, 1, (len(CONTROLS),), np.float32)

    def _actions(self, action: Vector, seen: Observation) -> list[Action]:
        return to_actions(action, seen)


gymnasium.register("labgate/Bench-v0", entry_point="labgate.gym:GymBench")
gymnasium.register("labgate/BenchContinuous-v0", entry_point="labgate.gym:ContinuousGymBench")
