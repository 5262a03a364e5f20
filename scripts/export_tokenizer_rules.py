"""Write spaCy's English tokenizer rules to the file that `gector_d.lang.en.tokenizer` reads.

Run it only to move to another release of spaCy: models read text best in the tokens that they learnt.
"""

import json
import re
from importlib.metadata import distribution

from spacy.lang import char_classes
from spacy.lang.en import English
from spacy.symbols import ORTH

from gector_d.files import write_text
from gector_d.lang.en.tokenizer import RULES

# spaCy reads these as "I'd" and "we'd" without the apostrophe.
NOT_CONTRACTIONS = {"id", "wed"}
# The large sets of characters, which the patterns name rather than repeat.
SETS = {
    "{letters}": char_classes.ALPHA,
    "{lower}": char_classes.ALPHA_LOWER,
    "{upper}": char_classes.ALPHA_UPPER,
    "{icons}": char_classes.ICONS,
    "{host}": r"A-Za-z0-9\u00a1-\uffff",
}


def named(pattern: str) -> str:
    for name, characters in SETS.items():
        pattern = pattern.replace(characters, name)
    return pattern


def any_of(patterns: list[str]) -> str:
    return named("|".join(filter(str.strip, patterns)))


def ascii_part(characters: str) -> str:
    """A set must not be empty, so it gets one character that no ASCII text has."""
    return re.escape("".join(re.findall(f"[{characters}]", "".join(map(chr, range(128)))))) or "\x80"


def main() -> None:
    spacy, rules = distribution("spacy"), English.Defaults
    table = {
        "source": f"spaCy {spacy.version}, https://spacy.io. Its URL pattern is after Diego Perini (MIT).",
        "licence": spacy.read_text("licenses/LICENSE").splitlines(),
        "sets": {name: {"all": each, "ascii": ascii_part(each)} for name, each in SETS.items()},
        "prefix": any_of(rules.prefixes),
        "suffix": any_of(rules.suffixes),
        "infix": any_of(rules.infixes),
        "url": named(rules.url_match.__self__.pattern),
        "special": sorted(
            " ".join(token[ORTH] for token in tokens)
            for text, tokens in rules.tokenizer_exceptions.items()
            if text.lower() not in NOT_CONTRACTIONS and "’" not in text and text.split() == [text]
        ),
    }
    with write_text(RULES) as file:
        file.write(json.dumps(table, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
