"""labgate.protocol. Where the package is not installed, this finds the source that is near."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent / "../../gateway/python/src"))

from labgate.protocol import *  # noqa: F403
