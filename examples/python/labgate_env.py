"""labgate.env, with or without the package installed."""

import labgate_protocol  # noqa: F401

# isort: split
from labgate.env import *  # noqa: F403
