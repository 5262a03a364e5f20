"""Time `gector-d serve` under load, and the command on the same sentences of news.

python scripts/benchmark_server.py DATA
"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice, takewhile
from pathlib import Path
from urllib.parse import urlencode

from gector_d.files import read_lines

SENTENCES = 1000
CLIENTS = 16
ALONE = 100
LARGE = 400
GECTOR_D = [sys.executable, "-m", "gector_d"]


def command_seconds(lines: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([*GECTOR_D, "correct", "-o", os.devnull], input="\n\n".join(lines).encode(), check=True)
    return time.perf_counter() - start


@contextmanager
def server() -> Iterator[int]:
    with subprocess.Popen([*GECTOR_D, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            address = re.search(r"127\.0\.0\.1:(\d+)", greeting) or sys.exit(greeting)
            yield int(address[1])
        finally:
            process.terminate()


def client(port: int, texts: Iterator[str]) -> list[float]:
    """Check `texts` one after another, as a plug-in would, and return the seconds that each took."""
    seconds = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for text in texts:
            start = time.perf_counter()
            connection.request("POST", "/v2/check", urlencode({"language": "en-US", "text": text}).encode())
            json.load(connection.getresponse())["matches"]
            seconds.append(time.perf_counter() - start)
    return seconds


def latency(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"p50 {1000 * cuts[9]:.0f} ms, p95 {1000 * cuts[18]:.0f} ms"


def main(data: Path) -> None:
    news = iter(dict.fromkeys(read_lines(data / "en/clean/onestop.txt.gz")))
    shared, alone, large = (list(islice(news, count)) for count in (SENTENCES, ALONE, LARGE))
    command = (SENTENCES - 1) / (command_seconds(shared) - command_seconds(shared[:1]))
    print(f"command, less its start-up: {command:.0f} sentences/s")

    with server() as port, ThreadPoolExecutor(CLIENTS) as pool:
        print("one client:", latency(client(port, iter(alone))))

        start = time.perf_counter()
        seconds = [
            each for own in pool.map(client, [port] * CLIENTS, [iter(shared)] * CLIENTS) for each in own
        ]
        rate = SENTENCES / (time.perf_counter() - start)
        print(
            f"{CLIENTS} clients: {rate:.0f} sentences/s, {rate / command:.0%} of the command's;",
            latency(seconds),
        )

        text = " ".join(large)
        running = pool.submit(client, port, iter([text]))
        beside = client(port, takewhile(lambda _: not running.done(), news))
        print(f"{LARGE} sentences ({len(text):,} characters) in one request: {running.result()[0]:.1f} s")
        print("one client meanwhile:", latency(beside))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
