"""A bench behind a gateway. httpx and pandas load on first use: `labgate stop` needs neither."""

from __future__ import annotations

import contextlib
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from time import sleep
from typing import TYPE_CHECKING, Any

from labgate._errors import ApiError, Unreachable
from labgate._queue import POLL_S, Entry, Order, Progress, order_body
from labgate._run import Run
from labgate._simulator import Simulator

if TYPE_CHECKING:
    import ssl

    import pandas as pd
    from typing_extensions import Self, Unpack

    from labgate._http import Http
    from labgate.protocol import Action

File = str | os.PathLike[str]

# Nobody sees a private simulator. This only lets its queue catch up with what was just done.
_NOBODY_S = 2.0

_log = logging.getLogger("labgate")


def connect(
    url: str = "http://127.0.0.1:8080",
    token: str | None = None,
    *,
    bench: str | None = None,
    verify: ssl.SSLContext | bool = True,
    retry_s: float = 300.0,
    person_s: float = 3600.0,
) -> Bench:
    """Connects to a running `labgate serve`. The token's default is $LABGATE_TOKEN.

    `bench` picks one of several. `retry_s` is how long a gateway may be away, and `person_s` how
    long a wait lasts for what only a person can do.
    """
    from labgate._http import Http

    secret = (token or os.environ.get("LABGATE_TOKEN", "")).strip()
    with contextlib.ExitStack() as on_failure:
        http = Http(url, secret, bench, verify, retry_s)
        on_failure.callback(http.close)
        http.download("/me", retry_s=0)
        on_failure.pop_all()
    return Bench(http, person_s)


def simulate(
    bench: File | None = None,
    *,
    plant: File | None = None,
    agents: Sequence[str] = (),
    seed: int = 1,
    speed: float = 1000,
    data: File | None = None,
) -> Bench:
    """Starts a private gateway on the simulator, with the options of `labgate serve`.

    It ends with `close`, or with this process. Its journal goes too, unless `data` names a folder.
    """
    from labgate._http import Http

    options = [
        *[("bench", bench), ("plant", plant), ("seed", seed), ("speed", speed)],
        *[("agent", agent) for agent in agents],
    ]
    simulator = Simulator(
        [f"--{name}={value}" for name, value in options if value is not None], data
    )
    http = Http(simulator.url, simulator.token, None, True, 60.0, simulator.check_alive)
    return Bench(http, _NOBODY_S, simulator)


class Bench:
    """Get one from `connect` or `simulate`. Closing a connection ends no run."""

    def __init__(self, http: Http, person_s: float, simulator: Simulator | None = None) -> None:
        self.url = http.url
        self._http = http
        self._person_s = person_s
        self._simulator = simulator

    def run(
        self, *, progress: Callable[[Progress], object] | None = None, **order: Unpack[Order]
    ) -> Run:
        """Queues an order and waits for its run, whatever the outcome. Ctrl-C cancels it."""
        from labgate._http import new_key

        body, key, entry = order_body(order), new_key(), None
        try:
            entry = self._add(body, key, self._http.retry_s)
            return entry.wait(progress=progress)
        except KeyboardInterrupt:
            try:
                # If the answer never came, only the same request again can tell the entry's id.
                (entry or self._add(body, key, 0)).cancel()
            except (Unreachable, ApiError) as failure:
                _log.warning("the run was NOT cancelled, and may go on: %s", failure)
            raise

    def submit(self, **order: Unpack[Order]) -> Entry:
        """Queues an order, which the gateway checks at once."""
        return self._add(order_body(order), None, self._http.retry_s)

    def check(self, **order: Unpack[Order]) -> dict[str, Any]:
        """Raises `BadRequest` as `submit` would, and queues nothing."""
        return dict(self._http.post("/queue/check", order_body(order)))

    def rehearse(self, **order: Unpack[Order]) -> Run:
        """Runs an order on a simulator beside the bench, at full speed."""
        run = Run(self._http, self._http.post("/rehearsals", order_body(order))["run_id"])
        while run.outcome == "running":
            sleep(POLL_S)
            run.refresh()
        return run

    def queue(self) -> dict[str, Any]:
        """Its `status`, what it `needs` and `why`, and its `items`."""
        return dict(self._http.get("/queue"))

    def entry(self, entry_id: int) -> Entry:
        """An entry that was queued before, perhaps by another process."""
        return Entry(self._http, entry_id, self._person_s)

    def find_run(self, run_id: str = "last") -> Run:
        """By its id, or the beginning or end of that."""
        if not run_id.strip("."):  # In a URL it would name the list of runs.
            raise ValueError(f"{run_id!r} is not a run's id")
        return Run(self._http, run_id)

    def table(self, *, tags: Mapping[str, object] | None = None, **filters: str) -> pd.DataFrame:
        """One row a run, oldest first. Filters: q, sample, outcome, recipe, bench and stage."""
        import pandas as pd

        tag = [f"{key}={value}" for key, value in (tags or {}).items()]
        pages = list(self._http.pages("/table", limit=1000, tag=tag, **filters))
        columns = dict.fromkeys(column for page in pages for column in page["columns"])
        rows = [row for page in pages for row in page["items"]]
        frame = pd.DataFrame(rows, columns=list(columns))
        frame["at"] = pd.to_datetime(frame["at"], utc=True, format="ISO8601")
        frame.attrs["units"] = {
            name: unit for page in pages for name, unit in page["units"].items()
        }
        return frame

    def state(self) -> dict[str, Any]:
        """The bench now: its readings, run, alarms and trips."""
        return dict(self._http.get("/state"))

    def states(self) -> Iterator[dict[str, Any]]:
        """The state, four times a second, without end."""
        return self._http.stream("state")

    def news(self, after: int | None = None) -> Iterator[dict[str, Any]]:
        """Each dose, veto, alarm, trip and so on, from now or from after that `seq`."""
        return self._http.stream("news", self.state()["seq"] if after is None else after)

    def command(self, action: Action) -> dict[str, Any]:
        """Puts one action to the interlock. A veto is an answer, with `result` "vetoed"."""
        return dict(self._http.post("/commands", {"action": action}, expires=True))

    def stop(self) -> None:
        """The emergency stop. It trips the bench."""
        self._http.post("/stop", retry_s=self._http.retry_s)

    def get(self, path: str, /, **query: str | float) -> Any:
        """Any route of the API, such as "/choices"."""
        return self._http.get(path, **query)

    def post(self, path: str, /, **body: object) -> Any:
        """Any route of the API, such as "/queue/continue"."""
        return self._http.post(path, body, expires=not path.startswith("/stop"))

    def close(self) -> None:
        self._http.close()
        if self._simulator:
            self._simulator.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Bench at {self.url}>"

    def _add(self, body: Mapping[str, object], key: str | None, retry_s: float) -> Entry:
        return self.entry(self._http.post("/queue", body, key=key, retry_s=retry_s)["id"])
