"""labgate's simulator by reset and step, as Gymnasium has them. Standard library only."""

import contextlib
import json
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

from labgate._errors import LabgateError
from labgate._launcher import launcher
from labgate.protocol import Action, Observation

__all__ = ["BenchEnv", "LabgateError", "distance"]

SUCCESS, FAILURE, VETO = 10.0, -10.0, -0.1


def distance(seen: Observation) -> float | None:
    """How far the readings are from the target, in widths of its bands. None if one is missing."""
    state, target = seen["state"], seen["target"]
    total = float("valve" in target and state["valve"] != target["valve"])
    for value, wanted, band in [
        (state["temperature_c"], target.get("temperature_c"), 1.0),
        (state["ph"], target.get("ph"), 0.2),
        (state["stir_rpm"], target.get("stir_rpm"), 100.0),
    ]:
        if wanted is not None:
            if value is None:
                return None
            total += abs(value - wanted) / band
    return total


class BenchEnv:
    """The tasks of a suite, behind the real interlock. One labgate process serves them all."""

    def __init__(self, suite: str = "standard", bench: str | None = None) -> None:
        command = [launcher(), "episodes", f"--suite={suite}"]
        self._process = subprocess.Popen(
            command + ([f"--bench={bench}"] if bench else []),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self._distance: float | None = None

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts task 0 of the seed, or else the next task. options={"task": 7} picks one."""
        asked = {**(options or {}), **({} if seed is None else {"seed": seed})}
        seen = self._exchange({"reset": asked})
        if "end" in seen:
            raise LabgateError(f"the task ended before its first decision: {seen['end']}")
        self._distance = distance(seen)
        return seen, {}

    def step(
        self, actions: Action | Sequence[Action]
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """One period of the loop. Gives observation, reward, terminated, truncated and info."""
        listed = [actions] if isinstance(actions, (str, dict)) else list(actions)
        seen = self._exchange({"actions": listed})
        end = seen.get("end")
        truncated = end is not None and end["outcome"] in ("missed", "lasted")
        info = dict(end) if end else {}
        return seen, self.reward(seen), end is not None and not truncated, truncated, info

    def reward(self, seen: Observation) -> float:
        """Progress toward the target, less a little for each veto; then the outcome."""
        reward = VETO * sum(receipt["result"] == "vetoed" for receipt in seen["last"])
        if (now := distance(seen)) is not None:
            reward += 0.0 if self._distance is None else self._distance - now
            self._distance = now
        if end := seen.get("end"):
            if end["violations"] or end["outcome"] == "tripped":
                reward += FAILURE
            elif end["outcome"] == "succeeded":
                reward += SUCCESS
        return reward

    def close(self) -> None:
        """Ends the process. It may be called again."""
        self._process.terminate()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
        self._process.wait()

    def __enter__(self) -> "BenchEnv":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _exchange(self, message: Mapping[str, object]) -> Observation:
        assert self._process.stdin and self._process.stdout
        text, line = json.dumps(message), ""
        with contextlib.suppress(OSError, ValueError):  # A broken or a closed pipe.
            print(text, file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        if not line:
            raise LabgateError(f"labgate has ended, with exit code {self._process.wait()}")
        answer = json.loads(line)
        if "error" in answer:
            raise LabgateError(answer["error"])
        seen: Observation = answer
        return seen
