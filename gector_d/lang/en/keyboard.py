"""Which wrong letters a typist is likely to strike."""

from rapidfuzz.distance import Levenshtein

_KEYS = {
    key: (row, column + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
NEIGHBOURS = {
    key: [
        other for other, (y, x) in _KEYS.items() if other != key and max(abs(y - row), abs(x - column)) <= 1
    ]
    for key, (row, column) in _KEYS.items()
}
_VOWELS = "aeiouywh"
_ALIKE = (_VOWELS, "ckqsxzt", "bfpv", "dt", "gj", "lr", "mn")


def has_stray_letter(written: str, word: str) -> bool:
    """Whether `written` is `word` but for one letter that neither the keys nor the sound would put there."""
    edits = list(Levenshtein.editops(word, written))
    if len(edits) != 1 or edits[0].tag == "delete":
        return False
    kind, at, letter = edits[0].tag, edits[0].src_pos, written[edits[0].dest_pos]
    meant = word[at] if kind == "replace" else word[max(at - 1, 0) : at + 1]
    if any(each == letter or each in NEIGHBOURS.get(letter, ()) for each in meant):
        return False
    if kind == "replace":
        return not any(letter in group and meant in group for group in _ALIKE)
    return at == 0
