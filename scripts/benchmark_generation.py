"""Time a generator's search beside a plain transformers loop with the same weights and beam, on one thread.

    python scripts/benchmark_generation.py MODEL DATA/en/dev/bea.txt

Both go from pieces to pieces. The loop gets its sentences sorted by length, which favours it.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from random import Random

import torch
from torch.nn.utils.rnn import pad_sequence

from gector_d.files import read_lines
from gector_d.lang.languages import LANGUAGES
from gector_d.models.generator.folder import GeneratorSpec
from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import longest_output
from gector_d.models.generator.storage import load_corrector
from gector_d.models.generator.writer import write
from gector_d.parallel import chunks


def plain_loop(network: GeneratorNetwork, beams: int, sources: list[list[int]]) -> list[list[int]]:
    from transformers import GenerationConfig  # after gector_d, which switches its telemetry off

    layout = network.layout
    side = "right" if layout.start else "left"
    pad = partial(pad_sequence, batch_first=True, padding_side=side)
    prompts = [torch.tensor(layout.prompt("student", source)) for source in sources]
    pieces, mask = pad(prompts, padding_value=layout.end), pad([torch.ones_like(each) for each in prompts])
    start = {"decoder_input_ids": torch.tensor([layout.start] * len(sources))} if layout.start else {}
    network.model.generation_config = GenerationConfig(
        num_beams=beams,
        max_new_tokens=longest_output(max(map(len, sources))),
        eos_token_id=layout.end,
        pad_token_id=layout.end,
        decoder_start_token_id=next(iter(layout.start), None),
        **({"length_penalty": 0.0} if beams > 1 else {}),
    )
    rows = network.model.generate(input_ids=pieces, attention_mask=mask, **start)
    rows = rows[:, len(layout.start) or pieces.shape[1] :].tolist()
    return [row[: [*row, layout.end].index(layout.end)] for row in rows]


def main(model: Path, text: Path, sentences: int, beams: list[int], batch: int) -> None:
    torch.set_num_threads(1)
    spec = GeneratorSpec.load(model)
    network = load_corrector(model, spec, torch.device("cpu"))
    tokenize = LANGUAGES[spec.settings.language].tokenize
    lines = Random(0).sample([line for line in read_lines(text) if line.strip()], sentences)
    sources = sorted((spec.codec.encode(tokenize(line)) for line in lines), key=len)
    write(network, spec.codec, 1, sources[:2])
    print("| Beams | Sentences at once | transformers, sentences/s | Ours | Ratio | Same output |")
    print("|---" * 6 + "|")
    for width, size, sample in [*((each, batch, sources) for each in beams), (1, 1, sources[5::10])]:
        started = time.process_time()
        theirs = [row for part in chunks(sample, size) for row in plain_loop(network, width, part)]
        middle = time.process_time()
        parts = chunks(sample, len(sample) if size > 1 else 1)
        ours = [each for part in parts for each in write(network, spec.codec, width, part)]
        slow, fast = middle - started, time.process_time() - middle
        same = [list(a.output.pieces) == b for a, b in zip(ours, theirs, strict=True) if not a.failure]
        speeds = f"{len(sample) / slow:.1f} | {len(sample) / fast:.1f} | {slow / fast:.1f}x"
        print(f"| {width} | {size} | {speeds} | {sum(same)} of {len(same)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path, help="a generator's folder")
    parser.add_argument("text", type=Path, help="one sentence a line")
    parser.add_argument("--sentences", type=int, default=128, help="how many to take, at random")
    parser.add_argument("--beams", type=int, nargs="+", default=[1, 4, 10])
    parser.add_argument("--batch", type=int, default=32, help="sentences in a batch of the plain loop")
    main(**vars(parser.parse_args()))
