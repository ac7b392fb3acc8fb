"""A small agent: labgate run --agent "exec:python3 examples/python/agent.py"."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # So that it runs with nothing installed.
    from labgate.protocol import Action, Decision, Observation

WORKING_RPM = 300.0
MIXING_S = 45.0
ML_PER_PH = 5.0  # About half of what the reference vessel needs, so it closes in from one side.
SMALLEST_ML, LARGEST_ML = 0.5, 4.0
BATH_LEAD = 1.0  # Kelvin of bath beyond the target, for each kelvin still to go.


class Agent:
    """Stirs, leads the bath, and doses in proportion to the error. One serves one task."""

    def __init__(self) -> None:
        self._next_dose_s = 0.0

    def decide(self, seen: Observation) -> Decision:
        state, target = seen["state"], seen["target"]
        actions: list[Action] = ["clear_alarm"] if state["alarm"] else []
        rpm = target.get("stir_rpm", WORKING_RPM)
        if "stirrer" in seen and seen["stirrer"]["setpoint_rpm"] != rpm:
            actions.append({"do": "set_stir", "rpm": rpm})
        if "valve" in target and state["valve"] != target["valve"]:
            actions.append({"do": "set_valve", "open": target["valve"] == "open"})
        # The interlock refuses heat and doses until the stirrer is seen to turn.
        if state["stir_rpm"]:
            actions += self._heat(seen) + self._dose(seen)
        return {"reason": "closing in on the target" if actions else "waiting", "actions": actions}

    def _heat(self, seen: Observation) -> list[Action]:
        now, wanted = seen["state"]["temperature_c"], seen["target"].get("temperature_c")
        if now is None or wanted is None or "thermostat" not in seen:
            return []
        limits = seen["envelope"].get("temperature_c", {})
        setpoint = wanted + max(-3.0, min(3.0, BATH_LEAD * (wanted - now)))
        setpoint = max(limits.get("min", 0) + 3, min(limits.get("max", 100) - 3, setpoint))
        current = seen["thermostat"]["setpoint_c"]
        if seen["thermostat"]["running"] and current is not None and abs(current - setpoint) < 0.2:
            return []
        return [{"do": "set_temperature", "c": round(setpoint, 1)}]

    def _dose(self, seen: Observation) -> list[Action]:
        now, wanted = seen["state"]["ph"], seen["target"].get("ph")
        if now is None or wanted is None or abs(wanted - now) < seen["band"]["ph"] / 2:
            return []
        for receipt in seen["last"]:
            # A vetoed dose never ran, so the smaller one that it offers can go at once.
            if receipt.get("largest", {}).get("do") == "dose":
                return [receipt["largest"]]
        if seen["time_s"] < self._next_dose_s:
            return []
        self._next_dose_s = seen["time_s"] + MIXING_S
        ml = max(SMALLEST_ML, min(LARGEST_ML, ML_PER_PH * abs(wanted - now)))
        return [{"do": "dose", "reagent": "base" if wanted > now else "acid", "ml": round(ml, 2)}]


def main() -> None:
    agent = Agent()
    for line in sys.stdin:
        seen: Observation = json.loads(line)
        if seen["step"] == 0:  # A campaign keeps this program for all its tasks.
            agent = Agent()
        print(json.dumps(agent.decide(seen)), flush=True)


if __name__ == "__main__":
    main()
