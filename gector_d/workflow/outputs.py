"""The forms that the output of `correct` takes."""

from enum import StrEnum


class Format(StrEnum):
    TEXT = "text"
    FINDINGS = "findings"
    DIFF = "diff"
    JSONL = "jsonl"
    M2 = "m2"
