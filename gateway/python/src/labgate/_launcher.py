"""Finds the Java program's launcher. `main` is the `labgate` command that pip installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from labgate._errors import LabgateError


def own_launcher() -> str:
    """The one in the wheel, or else that of the checkout or archive which holds this package."""
    package = Path(__file__).resolve().parent
    root = package.parent.parent.parent.parent
    folders = [package / "_program" / "bin", root, root / "bin"]
    found = shutil.which("labgate", path=os.pathsep.join(map(str, folders)))
    if found is None:
        raise LabgateError(f"there is no program beside {package}; install labgate's wheel")
    return found


def launcher() -> str:
    return os.environ.get("LABGATE") or own_launcher()


def main() -> None:
    # Not $LABGATE, which may name this very command.
    command = [own_launcher(), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)  # So that a signal reaches the gateway itself.
