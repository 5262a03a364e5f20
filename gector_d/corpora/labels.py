"""GECToR's label format: each token followed by its tags, one sentence a line."""

from collections.abc import Sequence
from functools import lru_cache

from gector_d.edits.tags import UNCHANGED, Chain, Op, Tag, Tokens
from gector_d.edits.transforms import gector_transform, transform
from gector_d.errors import InputError

START = "$START"
BEFORE_TAGS = "SEPL|||SEPR"
BETWEEN_TAGS = "SEPL__SEPR"

_KEPT = BEFORE_TAGS + Op.KEEP


def has_separator(tokens: Tokens) -> bool:
    """Whether `tokens` hold one of the format's separators, which it has no way to escape."""
    text = " ".join(tokens)
    return BEFORE_TAGS in text or BETWEEN_TAGS in text


def format_labels(tokens: Tokens, chains: Sequence[Chain]) -> str:
    """One line of a label file, without its line end."""
    return " ".join(
        token + _KEPT if chain == UNCHANGED else token + BEFORE_TAGS + BETWEEN_TAGS.join(map(str, chain))
        for token, chain in zip((START, *tokens), chains, strict=True)
    )


def parse_labels(line: str) -> tuple[list[str], list[Chain]]:
    """The tokens and chains of one line. Applying the chains gives the target that GECToR meant."""
    tokens, chains = zip(*map(_parse_item, line.split()), strict=True)
    if tokens[0] != START:
        raise InputError(f"a line of labels must begin with {START}")
    return list(tokens[1:]), list(chains)


@lru_cache(maxsize=1 << 16)
def _parse_item(item: str) -> tuple[str, Chain]:
    token, separator, tags = item.partition(BEFORE_TAGS)
    if not (token and separator):
        raise InputError(f"{item[:40]!r} is not a token, {BEFORE_TAGS} and tags")
    return token, tuple(_literal(token, Tag.parse(name)) for name in tags.split(BETWEEN_TAGS))


def _literal(token: str, tag: Tag) -> Tag:
    """Spell out GECToR's case and number tags, whose rules are blunter than ours: `it` + PLURAL is `its`."""
    if tag.op is Op.VERB and transform(token, tag) == token:
        # A verb table may call `could` a participle, where our dictionary has it only as a past tense.
        word = transform(token, Tag(Op.VERB, tag.arg.replace("VBN", "VBD")))
        return tag if word == token else Tag(Op.REPLACE, word)
    return Tag(Op.REPLACE, gector_transform(token, tag)) if tag.op in (Op.CASE, Op.NUMBER) else tag
