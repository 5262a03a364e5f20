"""The prediction flags of GECToR and of the PyPI package `gector`, rewritten as those of `correct`."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand

from gector_d.errors import InputError

# GECToR's spelling, the PyPI package's, and the options that are given the value.
_TABLE = (
    ("--model_path", "--restore_dir", "--model={}"),
    ("--input_file", "--input", "--tokenized {}"),
    ("--output_file", "--out", "--output={}"),
    ("--batch_size", "--batch_size", "--batch-size={}"),
    ("--iteration_count", "--n_iteration", "--rounds={}"),
    ("--additional_confidence", "--keep_confidence", "--keep-bias={}"),
    ("--additional_del_confidence", "--additional_del_confidence", "--delete-bias={}"),
    ("--min_error_probability", "--min_error_prob", "--tag-threshold={} --sentence-threshold={}"),
    ("--weights", "--weights", "--weights={}"),
)
_OURS = {flag: options for *flags, options in _TABLE for flag in flags}
# These take any number of values: the first, and each one after it that matches.
_FURTHER_VALUE = {"--model_path": re.compile(r"[^-].*"), "--weights": re.compile(r"-?[\d.]+(e-?\d+)?")}

HELP = "GECToR's flags are taken too:\n\n\b\n" + "\n".join(
    f"{', '.join(dict.fromkeys(flags))} X: {options.replace('{}', 'X')}" for *flags, options in _TABLE[:-1]
)


class GectorFlags(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(_translate(deque(args))))


def _translate(arguments: deque[str]) -> Iterator[str]:
    while arguments and arguments[0] != "--":
        argument = arguments.popleft()
        name, joined, value = argument.partition("=")
        flag = name[:2] + name[2:].replace("-", "_")
        if flag not in _OURS:
            yield argument
            continue
        if not (joined or (arguments and not arguments[0].startswith("--"))):
            raise InputError(f"{name}: needs a value")
        values = [value if joined else arguments.popleft()]
        while arguments and flag in _FURTHER_VALUE and _FURTHER_VALUE[flag].fullmatch(arguments[0]):
            values.append(arguments.popleft())
        yield from (option.format(value) for value in values for option in _OURS[flag].split())
    yield from arguments
