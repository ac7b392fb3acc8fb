"""A Bluesky scan over the pH, in which each point is one run of a recipe."""

import threading

from bluesky import RunEngine
from bluesky.callbacks import LiveTable
from bluesky.plans import list_scan
from ophyd import Component, Device, DeviceStatus, Signal

import labgate


class PhStat(Device):  # type: ignore[misc]
    ph = Component(Signal, value=7.0)
    base_ml = Component(Signal, value=0.0)
    run_id = Component(Signal, value="")
    entry: labgate.Entry | None = None

    def trigger(self) -> DeviceStatus:
        status = DeviceStatus(self)
        parameters = {"ph": self.ph.get(), "duration": "10 min"}
        self.entry = bench.submit(recipe="ph-stat", parameters=parameters)
        threading.Thread(target=self._finish, args=(self.entry, status), daemon=True).start()
        return status

    def unstage(self) -> object:
        """Bluesky calls this however the plan ends, so an aborted scan leaves no run behind."""
        if self.entry:
            self.entry.cancel()
        return super().unstage()

    def _finish(self, entry: labgate.Entry, status: DeviceStatus) -> None:
        try:
            run = entry.wait()
            if run.outcome != "succeeded":
                raise labgate.LabgateError(f"run {run.id}: {run.outcome}")
            self.base_ml.put(run.result["dosed_ml"]["base-pump"])
            self.run_id.put(run.id)
            status.set_finished()
        except Exception as error:
            status.set_exception(error)


with labgate.simulate("ph-stat") as bench:
    stat = PhStat(name="stat")
    RunEngine()(list_scan([stat], stat.ph, [7.0, 7.2, 7.4]), LiveTable(["stat_ph", "stat_base_ml"]))
