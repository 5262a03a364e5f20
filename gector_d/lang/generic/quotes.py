"""Which way an inserted quotation mark faces."""

from collections.abc import Sequence

from gector_d.lang.generic.spacing import QUOTES, Cling, Word, is_word


def face_quotes(tokens: Sequence[str], words: Sequence[Word]) -> None:
    """Make each new quotation mark of a corrected sentence cling to what it quotes."""
    last = {
        token: n for n, token in enumerate(tokens) if token in QUOTES and not _may_be_possessive(tokens, n)
    }
    is_open = dict.fromkeys(QUOTES, False)
    for index, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if token not in QUOTES:
            continue
        if word.origin is None:
            opens = not is_open[token] and _may_open(tokens, index, paired=index < last.get(token, 0))
            word.cling = Cling.RIGHT if opens else Cling.LEFT
        is_open[token] = word.cling == Cling.RIGHT


def _may_open(tokens: Sequence[str], index: int, *, paired: bool) -> bool:
    if index == 0:
        return True
    before, after = tokens[index - 1], "".join(tokens[index + 1 : index + 2])
    if paired:
        return after not in ",.;:!?)"
    if _may_be_possessive(tokens, index):
        return False
    # The other half of the pair is in another sentence: `stop," he said`, or `he said, "Stop`.
    return is_word(after) and not (before in ",.!?" and after.islower())


def _may_be_possessive(tokens: Sequence[str], index: int) -> bool:
    return index > 0 and tokens[index] == "'" and tokens[index - 1].endswith("s")
