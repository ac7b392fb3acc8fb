"""Takes the vessel to a pH, in small doses. It has one bug, which docs/cases.md finds."""

import json
import sys
from typing import Any

ML_PER_PH = 6.0
MIXING_S = 30.0


def decide(seen: dict[str, Any], dosed_at_s: float) -> tuple[str, list[Any]]:
    state, target = seen["state"], seen["target"]
    if state["alarm"]:
        return "an alarm", ["clear_alarm"]
    if (state["stir_rpm"] or 0) < 100:
        return "stir first", [{"do": "set_stir", "rpm": 300}]
    if state["ph"] is None or seen["time_s"] - dosed_at_s < MIXING_S:
        return "wait for the probe", ["wait"]
    error = abs(target["ph"] - state["ph"])
    if abs(error) < 0.8 * seen["band"]["ph"]:
        return "on target", ["wait"]
    reagent = "base" if error > 0 else "acid"
    ml = round(min(max(abs(error) * ML_PER_PH, 0.5), 2.0), 2)
    return f"{abs(error):.2f} pH to go", [{"do": "dose", "reagent": reagent, "ml": ml}]


def main() -> None:
    dosed_at_s = -MIXING_S
    for line in sys.stdin:
        seen = json.loads(line)
        if seen["step"] == 0:
            dosed_at_s = -MIXING_S
        elif any((past["action"] or {}).get("do") == "dose" for past in seen["last"]):
            dosed_at_s = seen["time_s"] - seen["bench"]["period_s"]
        reason, actions = decide(seen, dosed_at_s)
        print(json.dumps({"reason": reason, "actions": actions}), flush=True)


if __name__ == "__main__":
    main()
