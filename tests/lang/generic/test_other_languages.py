"""Languages that have no package of their own."""

import pytest
from scripted import Played

from gector_d import Corrector, InputError
from gector_d.edits.morphology import english
from gector_d.edits.tags import Op
from gector_d.lang.en import lexicon
from gector_d.lang.languages import LANGUAGES
from gector_d.models.tagger.vocabulary import Vocabulary

RECIPE = """
language = "generic"
data = "."
dev = "de.tsv"
model = { scratch = { layers = 1, hidden_size = 32, pieces = 300 } }
stage.all = { corpora = ["de.tsv"], epochs = 10, batch_size = 8, learning_rate = 1e-2, warmup_updates = 5 }
"""


@pytest.mark.parametrize(
    ("language", "text", "tags", "expected"),
    [
        ("generic", "Wir haben zwei Bücher gekauf.", {"gekauf": "$REPLACE_gekauft"}, "gekauft."),
        ("generic", "Das ist ein großes haus.", {"haus": "$TRANSFORM_CASE_CAPITAL"}, "großes Haus."),
        ("generic", "Я вижу «кошка».", {"кошка": "$REPLACE_кошку"}, "«кошку»."),
        ("generic", "वह किताब पढ़ता हैं।", {"हैं": "$REPLACE_है"}, "पढ़ता है।"),
        (
            "generic",
            "Lies src/a.py und 3 Seiten.",
            {"src/a.py": "$DELETE", "3": "$DELETE"},
            "py und 3 Seiten.",
        ),
        ("de", "Ich weiß z.B. dass er kommt.", {"z.B.": "$APPEND_,"}, "z.B., dass er kommt."),
        ("fr", "Je vois l’homes ici.", {"homes": "$REPLACE_homme"}, "l’homme ici."),
        ("fr", "Je vois le homme.", {"le": "$REPLACE_l'"}, "vois l'homme."),
        ("fr", "Je vois l'chat.", {"l'": "$REPLACE_le"}, "vois le chat."),
    ],
)
def test_edits_are_made_without_english_guards(language, text, tags, expected):
    assert Corrector(Played(tags, language=language)).correct(text).text.endswith(expected)


@pytest.mark.parametrize("code", ["german", "qq", "ja", "../en", ""])
def test_an_unknown_language_is_refused(code):
    with pytest.raises(InputError, match="is not en, zh, generic, or"):
        LANGUAGES[code]


def test_no_english_transform_is_learnt():
    chains = Vocabulary.of_words([]).extract("hand Kind becase".split(), "Hand Kinds because".split(), "de")
    assert [tag.op for (tag,) in chains[1:]] == [Op.CASE, Op.REPLACE, Op.REPLACE]


def test_a_generic_tagger_is_trained_and_used_without_the_english_lexicon(run, tmp_path, monkeypatch):
    for name in ("frequencies", "paradigms", "forms"):
        monkeypatch.delattr(lexicon, name)
    monkeypatch.setattr("gector_d.edits.morphology.resolve_name", None)
    english.cache_clear()
    pairs = (f"Wir sehen {n} Bäume , die grün {{}} .".format for n in range(40))
    rows = "".join(f"{each('wäre')}\t{each('wären')}\n" for each in pairs)
    (tmp_path / "de.tsv").write_text(rows, encoding="utf-8")
    (tmp_path / "recipe.toml").write_text(RECIPE)
    assert run("train", tmp_path / "recipe.toml", "-o", tmp_path / "model").status == 0
    result = Corrector(tmp_path / "model").correct("Wir sehen 7 Bäume, die grün wäre.")
    assert result.text == "Wir sehen 7 Bäume, die grün wären."
