"""labgate.gym, with or without the package installed."""

import labgate_protocol  # noqa: F401

# isort: split
from labgate.gym import *  # noqa: F403
