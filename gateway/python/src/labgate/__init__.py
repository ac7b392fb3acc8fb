"""Runs experiments on a bench that `labgate serve` holds, or on a simulator of your own."""

from labgate._bench import Bench, connect, simulate
from labgate._errors import (
    ApiError,
    BadRequest,
    Conflict,
    Forbidden,
    LabgateError,
    NeedsPerson,
    NotFound,
    NotRun,
    Unreachable,
)
from labgate._queue import Entry, Order, Progress
from labgate._run import Run

__all__ = [
    "ApiError",
    "BadRequest",
    "Bench",
    "Conflict",
    "Entry",
    "Forbidden",
    "LabgateError",
    "NeedsPerson",
    "NotFound",
    "NotRun",
    "Order",
    "Progress",
    "Run",
    "Unreachable",
    "connect",
    "simulate",
]
