"""An order, its entry in the queue, and the wait for its run."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, TypedDict

from labgate._errors import Conflict, NeedsPerson, NotRun
from labgate._run import Run

if TYPE_CHECKING:
    from labgate._http import Http

POLL_S = 0.25
_OPEN = ("queued", "running")

_log = logging.getLogger("labgate")


class Order(TypedDict, total=False):
    """What to run, in the words of `labgate run`: a recipe, a target or a goal."""

    recipe: str | Path  # A name that the gateway offers, or a file here.
    recipe_text: str
    parameters: Mapping[str, float | str]
    target: str
    goal: str
    agent: str
    prompt: str
    max_time: str
    sample: str
    tags: Mapping[str, float | str]


def order_body(order: Order) -> Mapping[str, object]:
    body = dict(order)
    if isinstance(recipe := body.get("recipe"), Path):
        del body["recipe"]
        body["recipe_text"] = recipe.read_text("utf-8-sig")
    return body


@dataclass(frozen=True)
class Progress:
    """Where an entry stands. `needs` is what a person must do first, if anything."""

    status: str
    doing: str
    elapsed_s: float = 0.0
    needs: str | None = None

    def __str__(self) -> str:
        minutes, seconds = divmod(int(self.elapsed_s), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        return f"{clock if self.status == 'running' else self.status:>8}  {self.doing}"


class Entry:
    """An order in the gateway's queue, which runs whether or not this process lives."""

    def __init__(self, http: Http, entry_id: int, person_s: float) -> None:
        self.id = entry_id
        self._http = http
        self._path = f"/queue/{entry_id:d}"
        self._person_s = person_s

    def fetch(self) -> dict[str, Any]:
        """The entry now, with its `status`: queued, running, done or removed."""
        return dict(self._http.get(self._path))

    def move(self, position: int) -> None:
        """1 is the next to run."""
        self._http.post(f"{self._path}/move", {"position": position})

    def cancel(self) -> None:
        """Removes it if it is queued, or ends its run in the safe state. It may have ended."""
        try:
            self._http.post(f"{self._path}/cancel")
        except Conflict:
            if self.fetch()["status"] in _OPEN:
                raise

    def wait(
        self,
        *,
        progress: Callable[[Progress], object] | None = None,
        timeout_s: float = math.inf,
    ) -> Run:
        """Gives its run, whatever the outcome. An error or Ctrl-C ends the wait, not the entry.

        `progress`, such as `print`, is called whenever `status` or `doing` changes.
        """
        began = needed_since = monotonic()
        last = Progress("", "")
        while (entry := self.fetch())["status"] in _OPEN:
            now = self._running(entry) if entry["status"] == "running" else self._queued()
            if progress and (now.status, now.doing) != (last.status, last.doing):
                progress(now)
            if now.needs and (now.needs, now.doing) != (last.needs, last.doing):
                needed_since = monotonic()
                _log.warning("entry %s waits for a person: %s", self.id, now.doing)
            if now.needs and monotonic() - needed_since >= self._person_s:
                error = NeedsPerson(f"entry {self.id} waits for a person: {now.doing}")
                error.needs, error.entry = now.needs, self
                raise error
            if monotonic() - began >= timeout_s:
                raise TimeoutError(f"entry {self.id} is still {now.status}: {now.doing}")
            last = now
            sleep(POLL_S)
        if entry["run_id"] is None:
            raise NotRun(f"entry {self.id} did not run: {entry['detail']}")
        return Run(self._http, entry["run_id"])

    def _queued(self) -> Progress:
        queue = self._http.get("/queue")
        if needs := queue["needs"]:
            return Progress("queued", f"{queue['why']} (the queue needs: {needs})", needs=needs)
        ids = [item["id"] for item in queue["items"]]
        ahead = ids.index(self.id) if self.id in ids else 0
        return Progress("queued", queue["why"] or f"{ahead} ahead of it")

    def _running(self, entry: Mapping[str, Any]) -> Progress:
        state = self._http.get("/state")
        run = state["run"]
        if run is None or run["id"] != entry["run_id"]:
            return Progress("running", entry["task"])
        needs, doing = None, run["doing"] or entry["task"]
        if state["question"]:
            needs, doing = "answer", state["question"]["text"]
        elif state["approvals"]:
            needs, doing = "approval", f"approve or reject: {state['approvals'][0]['command']}"
        elif run["status"] == "paused":
            needs, doing = "continue", "the run is paused"
        return Progress("running", doing, run["elapsed_s"], needs)

    def __repr__(self) -> str:
        return f"<Entry {self.id}>"
