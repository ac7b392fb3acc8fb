"""A private `labgate serve` on the simulator."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from labgate._errors import LabgateError
from labgate._launcher import launcher


class Simulator:
    """It ends when its input does. The system closes that pipe however this process dies."""

    def __init__(self, options: Sequence[str], data: str | os.PathLike[str] | None) -> None:
        self.token = secrets.token_hex(24)
        folder = Path(tempfile.mkdtemp(prefix="labgate-"))
        self._log = folder / "serve.log"
        command = [launcher(), "serve", "--port=0", "--json", "--until-input-ends"]
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*command, f"--data={os.fspath(data or folder / 'data')}", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "LABGATE_TOKEN": self.token},
                start_new_session=True,  # Ctrl-C in a terminal or a notebook is for Python alone.
            )
        self.close = weakref.finalize(self, _end, self._process, folder, os.getpid())
        _running.add(self)
        try:
            self.url = self._announced_url()
        except BaseException:
            self._process.terminate()
            self.close()
            raise

    def check_alive(self) -> None:
        if self in _running and self._process.poll() is not None:
            raise self._ended()

    def _announced_url(self) -> str:
        assert self._process.stdout
        text = b""
        for line in self._process.stdout:  # One object, over several lines.
            text += line
            try:
                announced = json.loads(text)
            except ValueError:
                continue
            if "error" in announced:
                raise LabgateError(announced["error"])
            return str(announced["url"])
        self._process.wait()
        raise self._ended()

    def _ended(self) -> LabgateError:
        log = self._log.read_text("utf-8", "replace")[-1000:] if self.close.alive else ""
        code = self._process.returncode
        return LabgateError(f"the simulator has ended, with exit code {code}\n{log}".strip())


def _end(process: "subprocess.Popen[bytes]", folder: Path, owner: int) -> None:
    if os.getpid() == owner:
        process.communicate()
        shutil.rmtree(folder)


def _let_go_after_fork() -> None:
    """A forked worker's copy of the pipe would keep the simulator alive after its owner."""
    for simulator in _running:
        assert simulator._process.stdin
        simulator._process.stdin.close()
    _running.clear()


_running: "weakref.WeakSet[Simulator]" = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go_after_fork)
