"""Shared batches, limits, and what happens when things go wrong."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue
from threading import Event

import pytest
from scripted import Scripted

from gector_d.server import batches, service

LARGE = " ".join(f"This is line {number}." for number in range(400))


class Held(Scripted):
    """Records its batches, and holds the first until it is released. It fails on the word `secret`."""

    def __init__(self):
        super().__init__({"go": "$REPLACE_goes"})
        self.batches, self.released = [], Event()

    def predict(self, sentences, floor):
        self.batches.append(sentences)
        self.released.wait(60)
        if any("secret" in tokens for tokens in sentences):
            raise KeyError(sentences)
        return super().predict(sentences, floor)


@pytest.fixture
def jobs(monkeypatch):
    """Every job that has reached a batcher."""
    jobs = []

    class Recording(SimpleQueue):
        def put(self, job):
            super().put(job)
            jobs.append(job)

    monkeypatch.setattr(batches, "SimpleQueue", Recording)
    return jobs


@pytest.fixture
def model():
    model = Held()
    yield model
    model.released.set()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def send_while_held(client, model, jobs, pool, first, others):
    futures = [pool.submit(client.correct, first)]
    until(lambda: model.batches)
    futures += [pool.submit(client.correct, text) for text in others]
    until(lambda: len(jobs) == len(futures))
    return futures


def test_small_requests_share_the_next_batch_of_a_large_one(start, model, jobs):
    small = [f"She go {number} times." for number in range(8)]
    with ThreadPoolExecutor(9) as pool:
        futures = send_while_held(start(model), model, jobs, pool, LARGE, small)
        model.released.set()
    assert [each.result().json["text"] for each in futures] == [
        LARGE,
        *(t.replace("go", "goes") for t in small),
    ]
    assert [sum("go" in tokens for tokens in batch) for batch in model.batches] == [0, 8, 0, 0, 0]


def test_a_failure_spares_the_rest_of_its_batch_and_logs_no_text(start, model, jobs, caplog, capfd):
    texts = ["My secret", "She go home."]
    with ThreadPoolExecutor(3) as pool:
        futures = send_while_held(start(model), model, jobs, pool, "Hi.", texts)
        model.released.set()
    assert [each.result().status for each in futures] == [200, 500, 200]
    assert "failed with KeyError" in caplog.text
    assert "secret" not in caplog.text + "".join(capfd.readouterr()) + futures[1].result().text


def test_the_work_of_a_client_that_leaves_is_dropped(start, model, jobs):
    client = start(model)
    with closing(client.connect()) as connection:
        connection.request("POST", "/api/correct", json.dumps({"text": LARGE}))
        until(lambda: model.batches and jobs)
    until(jobs[0].abandoned.is_set)
    model.released.set()
    assert client.correct("Hi.").status == 200
    assert model.batches[1:] == [[("Hi", ".")]]


@pytest.mark.parametrize("slow", [False, True])
def test_a_client_that_half_closes_gets_its_answer_and_then_the_end(start, model, slow):
    body = b"language=auto&text=She%20go%20home.&disabled="
    with socket.create_connection(("127.0.0.1", start(model).port), timeout=60) as connection:
        connection.sendall(
            b"POST /v2/check HTTP/1.1\r\nHost: localhost\r\nContent-length: %d\r\n\r\n" % len(body)
        )
        connection.sendall(body)
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as answer:
            early = answer.read(2) if slow else b""
            model.released.set()
            head, _, result = (early + answer.read()).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200 OK\r\n")
    assert json.loads(result)["matches"][0]["replacements"] == [{"value": "goes"}]


def test_overload_turns_away_large_texts_first_and_passes(start, model, jobs, monkeypatch):
    monkeypatch.setattr(service, "MAX_REQUESTS", 4)
    client = start(model, max_characters=len(LARGE))
    with ThreadPoolExecutor(4) as pool:
        futures = send_while_held(client, model, jobs, pool, LARGE, [LARGE, LARGE])
        refused = [client.correct(LARGE)]
        futures.append(pool.submit(client.correct, "Hi."))
        until(lambda: len(jobs) == 4)
        refused.append(client.check(text="Hi."))
        assert client.send("/health").status == 200
        model.released.set()
    assert [(each.status, each.headers["Retry-After"]) for each in refused] == [(503, "1")] * 2
    assert [each.result().status for each in futures] == [200] * 4
    assert client.correct(LARGE).status == 200


def test_the_limit_counts_characters(client):
    assert client.check(text="🙂" * 10_000).status == client.correct("🙂" * 10_000).status == 200
    assert client.correct("a" * 10_001)[::2] == (
        413,
        '{"detail":"the text has 10,001 characters, and the limit is 10,000"}',
    )
    assert client.send("/v2/check?language=en&text=" + "a" * 100_000).status == 413
    assert client.check(text="a " * 2001)[::2] == (
        413,
        "Error: a sentence has 2,001 tokens, and the limit is 2,000\n",
    )


@pytest.mark.parametrize(
    ("header", "sent"),
    [(("Content-Length", 10**12), b""), (("Transfer-Encoding", "chunked"), b"fffffff\r\n" + b"a" * 200_000)],
    ids=["declared", "chunked"],
)
@pytest.mark.parametrize("path", ["/api/correct", "/v2/check"])
def test_an_oversized_body_is_refused_before_it_ends(client, path, header, sent):
    with closing(client.connect()) as connection:
        connection.putrequest("POST", path)
        connection.putheader(*header)
        connection.endheaders(sent)
        assert connection.getresponse().status == 413


def test_a_client_that_sends_all_before_it_reads_is_told_too(client):
    assert client.send("/v2/check", b"a" * 20_000_000, {"Connection": "close"}).status == 413
