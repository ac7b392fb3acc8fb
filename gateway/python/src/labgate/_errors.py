"""What goes wrong, by what a caller can do about it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from labgate._queue import Entry


class LabgateError(RuntimeError):
    """The base of every error here."""


class Unreachable(LabgateError):
    """The gateway did not answer. A request that changes something may have had its effect."""


class ApiError(LabgateError):
    """The gateway refused. The message is its sentence, and `code` its word for the cause."""

    code: str
    status: int


class BadRequest(ApiError):
    """The request can never be right."""


class Forbidden(ApiError):
    """The token is not valid, or its role may not do that."""


class NotFound(ApiError):
    """There is no such run, entry or bench."""


class Conflict(ApiError):
    """It is not possible now."""


class NotRun(LabgateError):
    """An entry was removed from the queue before its turn."""


class NeedsPerson(LabgateError):
    """Nobody has done what the bench waits for. `entry` keeps its place, and can be waited for."""

    needs: str
    entry: Entry


_BY_STATUS: dict[int, type[ApiError]] = {
    400: BadRequest,
    401: Forbidden,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    413: BadRequest,
    422: BadRequest,
}


def api_error(status: int, code: str, sentence: str) -> ApiError:
    # Set afterwards, so that the error can be pickled on its way out of a worker process.
    error = _BY_STATUS.get(status, ApiError)(sentence)
    error.status, error.code = status, code
    return error
