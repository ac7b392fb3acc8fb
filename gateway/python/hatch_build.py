"""Puts the Java program in the wheel, laid out as gateway/packages lays out the archives."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleProgram(BuildHookInterface):  # type: ignore[type-arg]
    """Builds the program with Maven. With LABGATE_NO_BUILD set, it takes what is built."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It runs the checkout's own launcher.
            return
        root = Path(self.root).parent.parent
        if not os.environ.get("LABGATE_NO_BUILD"):
            maven = shutil.which("mvn")
            if maven is None:
                raise SystemExit(
                    "Building labgate from source needs Maven 3.8 and JDK 17, or newer, and Maven"
                    " was not found. A wheel that was built elsewhere needs only Java."
                )
            options = ["-B", "-ntp", "-q", "-Ppackages", "-Dquick", "-Dmaven.test.skip"]
            subprocess.run([maven, *options, "package"], cwd=root, check=True)
        name = f"labgate-{self.metadata.version}"
        tree = root / "gateway/packages/target" / name / name
        for folder in ("bin", "lib", "config"):
            build_data["force_include"][str(tree / folder)] = f"labgate/_program/{folder}"
