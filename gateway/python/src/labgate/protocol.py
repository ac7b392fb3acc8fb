"""The lines that labgate and an agent exchange, as types. docs/agents.md explains each key."""

import json
import sys
from collections.abc import Callable
from typing import Literal, TypedDict

Valve = Literal["open", "closed"]
Action = str | dict[str, object]


class State(TypedDict):
    """A value is None while no good reading exists. A bench's further quantities add keys."""

    temperature_c: float | None
    ph: float | None
    stir_rpm: float | None
    valve: Valve | None
    alarm: bool


class Target(TypedDict, total=False):
    temperature_c: float
    ph: float
    stir_rpm: float
    valve: Valve


class _Veto(TypedDict, total=False):
    rule: str
    largest: dict[str, object]


class Receipt(_Veto):
    action: dict[str, object] | None
    result: Literal["confirmed", "pending", "vetoed", "failed", "unknown", "ignored"]
    reason: str


class Thermostat(TypedDict):
    running: bool
    setpoint_c: float | None
    bath_c: float | None


class Stirrer(TypedDict):
    setpoint_rpm: float | None


class Output(TypedDict):
    sets: str
    setpoint: float | None


class Sensor(TypedDict):
    device: str
    quantity: str
    value: float | None
    trusted: bool


class Alarm(TypedDict):
    rule: str
    source: str
    message: str


class Hold(TypedDict):
    rule: str
    source: str
    reason: str
    outputs: list[str]


class Pump(TypedDict, total=False):
    device: str
    reagent: str
    liquid: str
    removes: bool
    mol_per_l: float
    min_dose_ml: float
    max_dose_ml: float


class _BenchSometimes(TypedDict, total=False):
    units: dict[str, str]
    control: dict[str, object]


class BenchFacts(_BenchSometimes):
    period_s: float
    timeout_s: float
    step_c: float
    step_ml: float
    step_rpm: float
    min_stir_rpm: float
    resolution_rpm: float
    pumps: list[Pump]
    valves: list[str]


class End(TypedDict):
    """Judged on the simulator's true state."""

    seed: int
    task: int
    outcome: Literal["succeeded", "missed", "lasted", "tripped", "gateway_died"]
    detail: str
    violations: list[str]


class _Sometimes(TypedDict, total=False):
    thermostat: Thermostat
    stirrer: Stirrer
    outputs: dict[str, Output]
    holds: list[Hold]
    in_doubt_ml: dict[str, float]
    cut_short_ml: dict[str, float]
    end: End  # Only from `labgate episodes`.


class Observation(_Sometimes):
    step: int
    time_s: float
    state: State
    target: Target
    band: dict[str, float]
    envelope: dict[str, dict[str, float]]
    last: list[Receipt]
    alarms: list[Alarm]
    sensors: list[Sensor]
    dosed_ml: dict[str, float]
    bench: BenchFacts


class Decision(TypedDict):
    reason: str
    actions: list[Action]


def run_agent(decide: Callable[[Observation], Decision]) -> None:
    """Makes this program an `exec:` agent, until its input ends. `step` is 0 at each new task."""
    for line in sys.stdin:
        print(json.dumps(decide(json.loads(line))), flush=True)
