"""Counting a corpus's tags by kind, to compare synthetic errors with real ones."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import KEEP, SWAP, UNCHANGED, Chain, Op, Tag, Tokens
from gector_d.edits.transforms import names
from gector_d.lang.en.synthetic.spelling import is_misspelling

PAIRS = "pairs"
CORRECT = "correct"
TOKENS = "tokens"
EDITS = "edits"

_KINDS = (
    "APPEND word",
    "APPEND punctuation",
    "DELETE word",
    "DELETE punctuation",
    "REPLACE word",
    "REPLACE punctuation",
    "SPELL",
    "CASE",
    "NUMBER",
    "INFLECT",
    "MERGE, SPLIT",
    "SWAP",
)


def literal_tags(source: Tokens, target: Tokens) -> list[Chain]:
    """A pair's tags, with every change to one token spelt out as a REPLACE."""
    return extract_tags(source, target, lambda token, word, previous: Tag(Op.REPLACE, word))


def count_tags(source: Tokens, chains: Sequence[Chain]) -> Counter[str]:
    """The mix of one pair, given its `literal_tags`. Mixes add up."""
    tokens = ["", *source]
    mix = Counter(
        _kind(tag, tokens[position], tokens[position - 1])
        for position, chain in enumerate(chains)
        if chain != UNCHANGED
        for tag in chain
        if tag != KEEP
    )
    mix.update({EDITS: mix.total(), CORRECT: int(not mix), PAIRS: 1, TOKENS: len(source)})
    return mix


def format_mixes(mixes: Mapping[str, Counter[str]]) -> str:
    """A table with a column for each named mix."""
    rows = [(f"{kind} (% of tags)", kind, EDITS) for kind in _KINDS]
    rows += [("Tags per 100 tokens", EDITS, TOKENS), ("Correct sentences (%)", CORRECT, PAIRS)]
    lines = [" " * 32 + "".join(f"{name:>11}" for name in mixes)]
    for label, part, whole in rows:
        shares = (100 * mix[part] / max(mix[whole], 1) for mix in mixes.values())
        lines.append(f"{label:32}" + "".join(f"{share:11.1f}" for share in shares))
    return "\n".join(lines)


def _kind(tag: Tag, token: str, previous: str) -> str:
    if tag.op in (Op.MERGE, Op.SPLIT):
        return "SWAP" if tag == SWAP else "MERGE, SPLIT"
    if tag.op is Op.REPLACE:
        named = next(names(token, tag.arg, previous, by_dictionary=False))
        if named.op is not Op.REPLACE:
            return "INFLECT" if named.op is Op.VERB else named.op.name
        if is_misspelling(tag.arg.lower(), token.lower()):
            return "SPELL"
    return f"{tag.op.name} {'word' if any(map(str.isalnum, tag.arg or token)) else 'punctuation'}"
