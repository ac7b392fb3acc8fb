"""Repeating, waiting and Ctrl-C, against scripted answers and a clock that only sleeping moves."""

import pickle

import httpx
import numpy as np
import pytest

import labgate
from labgate import _http, _queue

RUN = {"run_id": "r1", "outcome": "succeeded"}
DONE = {"id": 7, "status": "done", "run_id": "r1"}
QUEUED = {"id": 7, "status": "queued"}
RUNNING = {"id": 7, "status": "running", "run_id": "r1", "task": "feed"}
DOWN = httpx.ConnectError("refused")


def refusal(status, code):
    return httpx.Response(status, json={"error": "The server's sentence.", "code": code})


class Gateway:
    """Gives a path's answers in order, and its last one from then on."""

    def __init__(self):
        self.answers = {"/me": [{}], "/runs/r1": [RUN], "/queue/7/cancel": [{}]}
        self.answers["/state"] = [{"at": "2026-03-01T12:00:05.123456789Z"}]
        self.posts = []
        self.expiries = []
        self.now = 0.0

    def answer(self, request):
        path = request.url.path.removeprefix("/api/v1")
        if request.method == "POST":
            self.posts.append((path, request.headers["Idempotency-Key"], request.content))
            self.expiries.append(request.headers.get("Expires-At"))
        answers = self.answers[path]
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if isinstance(answer, BaseException):
            raise answer
        return answer if isinstance(answer, httpx.Response) else httpx.Response(200, json=answer)

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def gateway(monkeypatch):
    gateway = Gateway()
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda _, r: gateway.answer(r))
    for module in (_http, _queue):
        monkeypatch.setattr(module, "sleep", gateway.sleep)
        monkeypatch.setattr(module, "monotonic", lambda: gateway.now)
    return gateway


@pytest.fixture
def bench(gateway):
    with labgate.connect(token="secret", verify=False, person_s=60) as bench:
        yield bench


def test_a_request_is_repeated_under_one_key_and_the_next_gets_another(gateway, bench):
    gateway.answers["/queue"] = [httpx.ReadError("lost"), refusal(429, "rate_limited"), QUEUED]
    bench.submit(recipe="feed")
    bench.submit(recipe="feed")
    assert len(gateway.posts) == 4
    assert gateway.posts[0] == gateway.posts[1] == gateway.posts[2] != gateway.posts[3]


def test_a_wait_outlasts_an_outage_but_not_for_ever(gateway, bench):
    away = [*[DOWN] * 200, httpx.Response(502, text="proxy"), refusal(503, "unavailable")]
    gateway.answers["/queue/7"] = [*away, DONE, DOWN]
    assert bench.entry(7).wait().id == "r1"
    gateway.now = 0
    with pytest.raises(labgate.Unreachable):
        bench.entry(7).wait()
    assert gateway.now == 300


def test_a_command_is_not_delivered_late(gateway, bench):
    gateway.answers["/commands"] = [*[DOWN] * 10, {"result": "confirmed"}]
    with pytest.raises(labgate.Unreachable):
        bench.command("add_base")
    assert set(gateway.expiries) == {"2026-03-01T12:00:15+00:00"}


@pytest.mark.parametrize(
    ("status", "code", "kind"),
    [
        (400, "bad_request", labgate.BadRequest),
        (401, "unauthorized", labgate.Forbidden),
        (404, "not_found", labgate.NotFound),
        (409, "outcome_unknown", labgate.Conflict),
        (500, "internal", labgate.ApiError),
        (503, "unavailable", labgate.ApiError),
    ],
)
def test_a_refusal_is_raised_at_once_with_its_sentence(gateway, bench, status, code, kind):
    gateway.answers["/commands"] = [refusal(status, code)]
    with pytest.raises(kind) as raised:
        bench.command("add_base")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (str(error), error.code, error.status) == ("The server's sentence.", code, status)
    assert len(gateway.posts) == 1


def test_a_queue_that_waits_for_a_person_says_so_and_then_raises(gateway, bench, caplog):
    gateway.answers["/queue/7"] = [QUEUED]
    gateway.answers["/queue"] = [{"status": "waiting", "needs": "fresh_vessel", "why": "Change it"}]
    with pytest.raises(labgate.NeedsPerson, match="Change it") as raised:
        bench.entry(7).wait()
    assert (raised.value.needs, raised.value.entry.id, gateway.now) == ("fresh_vessel", 7, 60)
    assert caplog.messages == [str(raised.value)]
    assert gateway.posts == []


def test_a_recipes_question_needs_a_person_too(gateway, bench):
    run = {"id": "r1", "doing": "step 2", "elapsed_s": 3725, "status": "running"}
    state = {"run": run, "question": None, "approvals": []}
    gateway.answers["/queue/7"] = [RUNNING]
    gateway.answers["/state"] = [state, state, {**state, "question": {"text": "Is it in?"}}]
    seen = []
    with pytest.raises(labgate.NeedsPerson):
        bench.entry(7).wait(progress=seen.append)
    assert list(map(str, seen)) == [" 1:02:05  step 2", " 1:02:05  Is it in?"]


def test_a_timeout_leaves_the_entry(gateway, bench):
    gateway.answers["/queue/7"] = [QUEUED]
    items = [{"id": 6}, QUEUED]
    gateway.answers["/queue"] = [{"status": "running", "needs": None, "why": "", "items": items}]
    with pytest.raises(TimeoutError, match="1 ahead"):
        bench.entry(7).wait(timeout_s=100)
    assert gateway.posts == []


def test_ctrl_c_cancels_what_run_queued_but_only_ends_a_wait(gateway, bench):
    gateway.answers["/queue"] = [QUEUED]
    gateway.answers["/queue/7"] = [KeyboardInterrupt()]
    with pytest.raises(KeyboardInterrupt):
        bench.entry(7).wait()
    assert gateway.posts == []
    with pytest.raises(KeyboardInterrupt):
        bench.run(recipe="feed")
    assert [post[0] for post in gateway.posts] == ["/queue", "/queue/7/cancel"]


def test_ctrl_c_before_the_answer_cancels_too(gateway, bench):
    gateway.answers["/queue"] = [KeyboardInterrupt(), QUEUED]
    with pytest.raises(KeyboardInterrupt):
        bench.run(recipe="feed")
    first, repeat, cancel = gateway.posts
    assert (repeat, cancel[0]) == (first, "/queue/7/cancel")


def test_ctrl_c_says_when_it_could_not_cancel(gateway, bench, caplog):
    gateway.answers.update(
        {"/queue": [QUEUED], "/queue/7": [KeyboardInterrupt()], "/queue/7/cancel": [DOWN]}
    )
    with pytest.raises(KeyboardInterrupt):
        bench.run(recipe="feed")
    assert "NOT cancelled" in caplog.text


def test_numpys_numbers_are_numbers_and_nan_is_not_sent(gateway, bench):
    gateway.answers["/queue"] = [QUEUED]
    bench.submit(parameters={"n": np.int64(3)})
    with pytest.raises(ValueError, match="JSON"):
        bench.submit(parameters={"n": float("nan")})
    assert [post[2] for post in gateway.posts] == [b'{"parameters": {"n": 3}}']


def test_news_resumes_after_the_last_piece(gateway, bench):
    def answer(request):
        seq = int(request.url.params["after"]) + 1
        text = f'event: news\ndata: {{"seq": {seq}}}\n\nevent: state\ndata: {{"seq": 99}}\n\n'
        return httpx.Response(200, text=text, headers={"Content-Type": "text/event-stream"})

    gateway.answer = answer
    news = bench.news(after=4)
    assert [next(news)["seq"] for _ in range(3)] == [5, 6, 7]


@pytest.mark.parametrize(
    ("url", "token"),
    [("localhost:8080", "s3cret"), ("http://a/#token=s3cret", "x"), ("http://a", "s3cret\nx")],
)
def test_a_bad_address_or_token_is_refused_without_showing_the_token(gateway, url, token):
    with pytest.raises(labgate.LabgateError) as raised:
        labgate.connect(url, token)
    assert "s3cret" not in str(raised.value)
