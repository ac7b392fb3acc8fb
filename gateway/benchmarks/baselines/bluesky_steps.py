"""Prints how many steps of read, decide and act Bluesky takes a second, on instant devices."""

import sys
import time
from collections.abc import Generator
from typing import Any

from bluesky import Msg, RunEngine
from bluesky import plan_stubs as stubs
from ophyd.sim import SynAxis, SynSignal

bath = SynAxis(name="bath", value=25.0)
thermometer = SynSignal(lambda: bath.readback.get(), name="thermometer")


def plan(steps: int) -> Generator[Msg, Any, None]:
    yield from stubs.open_run()
    for _ in range(steps):
        seen = yield from stubs.trigger_and_read([thermometer])
        yield from stubs.mv(bath, 26.0 if seen["thermometer"]["value"] < 25.5 else 25.0)
    yield from stubs.close_run()


def main(steps: int) -> None:
    engine = RunEngine()  # With no subscriber, so it stores nothing.
    engine(plan(steps // 10))
    began = time.perf_counter()
    engine(plan(steps))
    print(steps / (time.perf_counter() - began))


if __name__ == "__main__":
    main(int(sys.argv[1]))
