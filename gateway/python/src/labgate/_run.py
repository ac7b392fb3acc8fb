"""One run in the journal."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

if TYPE_CHECKING:
    import pandas as pd

    from labgate._http import Http


class Run:
    """A run as it was when fetched. `json` has all that the API tells of it."""

    def __init__(self, http: Http, run_id: str) -> None:
        self._http = http
        self.json: dict[str, Any] = http.get(f"/runs/{quote(run_id, safe='')}")
        self.id: str = self.json["run_id"]

    @property
    def outcome(self) -> str:
        """succeeded, failed, tripped, cancelled, running, interrupted or damaged."""
        return str(self.json["outcome"])

    @property
    def result(self) -> dict[str, Any]:
        """What `labgate run --json` prints. Empty for a run that never reached its end."""
        return dict(self.json["result"] or {})

    @property
    def results(self) -> dict[str, float | str]:
        """The run's own figures, such as an end point, and those recorded afterwards."""
        return dict(self.json["results"])

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self.json["parameters"])

    @property
    def sample(self) -> str | None:
        sample: str | None = self.json["sample"]
        return sample

    @property
    def tags(self) -> dict[str, str]:
        return dict(self.json["tags"])

    def refresh(self) -> None:
        self.json = self._http.get(f"/runs/{self.id}")

    def readings(self, *, every: str | None = None, wide: bool = True) -> pd.DataFrame:
        """A row for each period of the loop, or for each `every`, such as "1 min".

        With `wide=False`, a row for each single reading, with its unit and quality.
        """
        import pandas as pd

        layout = "wide" if wide else "long"
        csv = self._http.download(f"/runs/{self.id}/export", layout=layout, every=every)
        frame = pd.read_csv(
            io.BytesIO(csv.content), dtype={"device": str}, keep_default_na=False, na_values=[""]
        )
        frame["date_time"] = pd.to_datetime(frame["date_time"], utc=True, format="ISO8601")
        return frame

    def record(self, /, **results: float | str | None) -> None:
        """Adds results that were measured elsewhere, under the token's name. None withdraws one."""
        self._http.post(f"/runs/{self.id}/results", {"results": results})
        self.refresh()

    def diagnosis(self) -> dict[str, Any]:
        """What `labgate diagnose --json` prints."""
        return dict(self._http.get(f"/runs/{self.id}/diagnosis"))

    def __repr__(self) -> str:
        return f"<Run {self.id}: {self.outcome}>"
