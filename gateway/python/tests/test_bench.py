"""The package against the real gateway, on its simulator."""

import contextlib
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import labgate
from labgate._launcher import launcher

SHORT = {"target": "stir=300"}


@pytest.fixture(scope="module")
def bench():
    with labgate.simulate(bench="ph-stat") as bench:
        yield bench


def test_a_run_is_queued_read_recorded_and_tabled(bench):
    run = bench.run(recipe="ph-stat", parameters={"ph": 7.1, "duration": "1 h"}, sample="S1")
    assert (run.outcome, run.sample) == ("succeeded", "S1")
    assert run.result["dosed_ml"]["base-pump"] > 2
    readings = run.readings()
    assert readings["time_s"].iloc[-1] > 3600
    assert readings["ph-meter.ph"].tail(100).mean() == pytest.approx(7.1, abs=0.05)
    assert str(readings["date_time"].dt.tz) == "UTC"
    run.record(activity=1.2)
    assert run.results["activity"] == 1.2
    row = bench.table().set_index("run_id").loc[run.id]
    assert (row["sample"], row["activity"]) == ("S1", 1.2)


def test_labels_stay_text_and_filter_the_table(bench):
    bench.run(**SHORT, sample="007", tags={"lot": "=a&b"})
    assert list(bench.table(tags={"lot": "=a&b"})["sample"]) == ["007"]
    assert bench.table(sample="none such").empty


def test_a_path_is_a_recipe_of_ones_own(bench, tmp_path):
    recipe = tmp_path / "rest.yaml"
    recipe.write_text("format: 1\nname: rest\nparameters: {t: 1 h}\nsteps: [wait: $t]\n")
    run = bench.run(recipe=recipe, parameters={"t": "20 s"})
    assert (run.outcome, run.json["recipe_name"], run.parameters) == (
        "succeeded",
        "rest",
        {"t": "20 s"},
    )


def test_errors_carry_the_servers_sentence(bench):
    with pytest.raises(labgate.BadRequest, match="does not offer the recipe 'tea'"):
        bench.run(recipe="tea")
    with pytest.raises(labgate.NotFound):
        bench.find_run("none such")
    with pytest.raises(labgate.Forbidden):
        labgate.connect(bench.url, "wrong")
    with pytest.raises(labgate.LabgateError, match="no-such-bench"):
        labgate.simulate("no-such-bench")


def test_entries_are_moved_and_removed_in_a_paused_queue(bench):
    bench.post("/queue/pause")
    first, second = bench.submit(**SHORT), bench.submit(**SHORT)
    second.move(1)
    assert [item["id"] for item in bench.queue()["items"]] == [second.id, first.id]
    first.cancel()
    with pytest.raises(labgate.NotRun):
        first.wait()
    with pytest.raises(labgate.NeedsPerson) as raised:
        second.wait()
    bench.post("/queue/continue")
    assert raised.value.entry.wait().outcome == "succeeded"


def test_a_rehearsal_and_the_streams(bench):
    assert bench.rehearse(**SHORT).outcome == "succeeded"
    assert next(bench.states())["bench"] == "ph-stat"
    news = bench.news()
    assert bench.command({"do": "set_temperature", "c": 90})["result"] == "vetoed"
    assert "90" in next(piece for piece in news if piece["kind"] == "veto")["text"]


def test_a_wait_survives_a_gateway_that_is_killed_and_started_again(tmp_path):
    @contextlib.contextmanager
    def serve(port):
        with subprocess.Popen(
            [launcher(), "serve", f"--port={port}", f"--data={tmp_path}", "--speed=1000"],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "LABGATE_TOKEN": "secret"},
        ) as gateway:
            try:
                yield next(word for line in gateway.stdout for word in line.split() if "//" in word)
            finally:
                gateway.kill()

    with serve(0) as url:
        bench = labgate.connect(url, "secret", retry_s=60, person_s=20)
        bench.post("/queue/pause")
        entry = bench.submit(**SHORT)
    with bench, ThreadPoolExecutor() as pool:
        waiting = pool.submit(entry.wait)
        with serve(urlsplit(url).port):
            bench.post("/queue/continue")
            assert waiting.result().outcome == "succeeded"
            assert len(bench.table()) == 1


def test_the_simulator_ends_with_a_killed_owner_whose_forked_worker_lives_on(tmp_path):
    script = """if True:
        import labgate, os, sys
        bench = labgate.simulate()
        if os.fork():
            print(bench._simulator._process.pid, flush=True)
        sys.stdin.read()"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    ) as owner:
        pid = int(owner.stdout.readline())
        assert b"serve" in Path(f"/proc/{pid}/cmdline").read_bytes()
        simulator = os.pidfd_open(pid)
        owner.send_signal(signal.SIGKILL)
        assert select.select([simulator], [], [], 60)[0], "it is still running"
