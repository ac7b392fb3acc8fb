"""Requests to the API: repeated where that is safe, and with its errors as exceptions."""

import json
import logging
import ssl
import uuid
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from time import monotonic, sleep
from typing import Any, TypeVar

import httpx
from httpx_sse import connect_sse

from labgate._errors import ApiError, LabgateError, Unreachable, api_error

T = TypeVar("T")

# For a command that would be wrong if it came late, or came to a gateway that has restarted.
BRIEFLY_S = 2.0
_COMMAND_LIFE = timedelta(seconds=10)
_PAUSE_S = 0.5
# The stream has a heartbeat every 2 s. A long run's export or diagnosis may take minutes.
_STREAM_SILENCE_S, _POST_S, _GET_S, _CONNECT_S = 10.0, 30.0, 300.0, 5.0

_log = logging.getLogger("labgate")


class Http:
    """`check_alive` raises if the gateway is known never to come back."""

    def __init__(
        self,
        url: str,
        token: str,
        bench: str | None,
        verify: ssl.SSLContext | bool,
        retry_s: float,
        check_alive: Callable[[], None] = lambda: None,
    ) -> None:
        if not url.startswith(("http://", "https://")) or "#" in url:
            raise LabgateError("the URL must be like http://127.0.0.1:8080, without the token")
        if not (token and token.isascii() and token.isprintable()):
            raise LabgateError("give a token, or set LABGATE_TOKEN: one line of ASCII")
        self.url = url.rstrip("/")
        self.retry_s = retry_s
        self._check_alive = check_alive
        self._bench = bench
        self._client = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            verify=verify,
            trust_env=False,  # A proxy that is set for the web must not be sent the token.
        )

    def close(self) -> None:
        self._client.close()

    def get(self, path: str, **query: Any) -> Any:
        return self.download(path, **query).json()

    def download(self, path: str, *, retry_s: float | None = None, **query: Any) -> httpx.Response:
        timeout = httpx.Timeout(_GET_S, connect=_CONNECT_S)
        params = self._params(query)
        return self._repeat(
            lambda: _checked(self._client.get(path, params=params, timeout=timeout)),
            self.retry_s if retry_s is None else retry_s,
        )

    def pages(self, path: str, **query: Any) -> Iterator[Any]:
        while True:
            page = self.get(path, **query)
            yield page
            if page["next"] is None:
                return
            query["from"] = page["next"]

    def post(
        self,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        retry_s: float = BRIEFLY_S,
        key: str | None = None,
        expires: bool = False,
    ) -> Any:
        """Sends every attempt with one idempotency key, so that the gateway acts once."""
        content = json.dumps(body or {}, allow_nan=False, default=_plain)
        headers = {"Idempotency-Key": key or new_key(), "Content-Type": "application/json"}
        if expires:
            # A frozen gateway would otherwise find it in its socket, however much later.
            state = self._repeat(
                lambda: _checked(self._client.get("/state", params=self._params({}))), retry_s
            )
            now = state.json()["at"]
            headers["Expires-At"] = (_instant(now) + _COMMAND_LIFE).isoformat()
        timeout = httpx.Timeout(_POST_S, connect=_CONNECT_S)

        def attempt() -> httpx.Response:
            params = self._params({})
            return _checked(
                self._client.post(
                    path, content=content, headers=headers, params=params, timeout=timeout
                )
            )

        return self._repeat(attempt, retry_s).json()

    def stream(self, kind: str, after: int | None = None) -> Iterator[dict[str, Any]]:
        """Gives the events of one kind, and reconnects from the last news that it saw."""
        outage = _Outage(self.url, self.retry_s, self._check_alive)
        while True:
            params = self._params({"after": after})
            try:
                with connect_sse(
                    self._client, "GET", "/events", params=params, timeout=_STREAM_SILENCE_S
                ) as source:
                    _checked(source.response)
                    for event in source.iter_sse():
                        outage = _Outage(self.url, self.retry_s, self._check_alive)
                        data = event.json()
                        if event.event == "news" or (after is None and event.event == "state"):
                            after = data["seq"]
                        if event.event == kind:
                            yield data
                raise httpx.ReadError("the stream ended")
            except (httpx.TransportError, ApiError) as failure:
                outage.pause_or_raise(failure)

    def _params(self, query: Mapping[str, Any]) -> dict[str, Any]:
        every = {"bench": self._bench, **query}
        return {name: value for name, value in every.items() if value is not None}

    def _repeat(self, attempt: Callable[[], T], retry_s: float) -> T:
        outage = _Outage(self.url, retry_s, self._check_alive)
        while True:
            try:
                return attempt()
            except (httpx.TransportError, ApiError) as failure:
                outage.pause_or_raise(failure)


class _Outage:
    """Counts the time from a request's first failure."""

    def __init__(self, url: str, retry_s: float, check_alive: Callable[[], None]) -> None:
        self._url, self._retry_s, self._check_alive = url, retry_s, check_alive
        self._began: float | None = None

    def pause_or_raise(self, failure: httpx.TransportError | ApiError) -> None:
        if isinstance(failure, ApiError) and failure.code not in ("rate_limited", "busy"):
            raise failure
        self._check_alive()
        if self._began is None:
            self._began = monotonic()
            if self._retry_s > BRIEFLY_S and not isinstance(failure, ApiError):
                _log.warning(
                    "%s does not answer (%s); trying for %g s", self._url, failure, self._retry_s
                )
        if monotonic() - self._began >= self._retry_s:
            if isinstance(failure, ApiError):
                raise failure
            raise Unreachable(f"{self._url} did not answer: {failure}") from failure
        sleep(_PAUSE_S)


def _instant(text: str) -> datetime:
    """To the second, which is all that Python 3.10 reads of any such time."""
    return datetime.fromisoformat(f"{text[:19]}+00:00")


def new_key() -> str:
    return str(uuid.uuid4())


def _checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    response.read()
    status = response.status_code
    try:
        body = response.json()
        code, sentence = body["code"], body["error"]
    except (ValueError, KeyError, TypeError):
        code, sentence = "not_labgate", f"HTTP {status}, from something that is not labgate"
        if status in (502, 503, 504):  # A proxy's, while the gateway behind it is down.
            raise httpx.ReadError(sentence) from None
    if code == "unavailable" and response.request.method == "GET":  # As it starts or ends.
        raise httpx.ReadError(sentence)
    raise api_error(status, code, sentence)


def _plain(value: object) -> object:
    """Optimisers and DataFrames hand out NumPy's numbers."""
    if callable(item := getattr(value, "item", None)):
        return item()
    raise TypeError(f"{value!r} is neither text nor a number")
