"""Time `gector-d lsp` from a keystroke to its diagnostics, in each of the given files.

python scripts/benchmark_lsp.py FILE...

The CPU time is that of the server's process, with all its threads. The whole check that follows a pause in
the typing is timed apart. This needs Linux.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

PLACES = 8
TYPED = " also"


def cpu_seconds(process: int) -> float:
    """By the clock that Linux keeps for each process, which also counts the threads that have ended."""
    return time.clock_gettime(~process << 3 | 2)


async def measure(client: LanguageClient, answers: asyncio.Queue, path: Path) -> str:
    uri, text, process = path.resolve().as_uri(), path.read_text(encoding="utf-8"), client._server.pid
    nowhere = types.Range(types.Position(0, 0), types.Position(0, 0))
    actions = types.CodeActionParams(
        types.TextDocumentIdentifier(uri), nowhere, types.CodeActionContext([], ["none"])
    )
    start = cpu_seconds(process)
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "", 0, text)))
    found = (await answers.get()).diagnostics
    if found and found[0].code is None:
        return f"{path.name}: {found[0].message}"
    opening, keystrokes, waits, pauses = cpu_seconds(process) - start, [], [], []
    places = [each.end() for each in re.finditer(r"\b[a-z]+ (?:is|are)(?= [a-z]+ [a-z]+ )", text)]
    for place in sorted(random.Random(0).sample(places, PLACES), reverse=True):
        for offset, key in enumerate(TYPED, place):
            text = text[:offset] + key + text[offset:]
            target = types.VersionedTextDocumentIdentifier(uri=uri, version=len(waits) + 1)
            change = types.TextDocumentContentChangeWholeDocument(text)
            start, pressed = cpu_seconds(process), time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))
            while (await answers.get()).version != target.version:
                pass
            waits.append(time.perf_counter() - pressed)
            keystrokes.append(cpu_seconds(process) - start)
        start = cpu_seconds(process)
        await client.text_document_code_action_async(actions)  # which waits for the whole check
        pauses.append(cpu_seconds(process) - start)
    return (
        f"{path.name}: {len(text.split()):,} words, {len(found)} findings; opening {opening:.1f} s of CPU; "
        f"a keystroke {spread(keystrokes)} of CPU, and a wait of {spread(waits)}; "
        f"a pause {spread(pauses)} of CPU"
    )


def spread(seconds: list[float]) -> str:
    return f"{1000 * statistics.median(seconds):.0f} ms (at most {1000 * max(seconds):.0f})"


async def main(paths: list[Path]) -> None:
    client, answers = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda sent: answers.put_nowait(sent))
    await client.start_io(sys.executable, "-m", "gector_d", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    for path in paths:
        print(await measure(client, answers, path), flush=True)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    asyncio.run(main(list(map(Path, sys.argv[1:]))))
