"""Each refusal has a name, and the optional ones can be switched off by it."""

import pytest
from scripted import Played, Scripted

from gector_d import Corrector, InputError
from gector_d.models.thresholds import Thresholds

STYLE = {"min_style_probability": 0.95, "rounds": 1}
LICENCE = "Permission is hereby granted, free of charge, to deal in the Software without restriction."


@pytest.mark.parametrize(
    ("name", "text", "tags", "options"),
    [
        ("word-list", "It go.", {"go": "$REPLACE_goes"}, {"words": ["Go"]}),
        ("inline-code", "Use `a` now.", {"`code`": "$DELETE"}, {}),
        ("stand-in", "It is called by `close`.", {"by": "$DELETE"}, {}),
        ("negation", "People should'nt have to pay.", {"should'nt": "$REPLACE_should"}, {}),
        ("negation", "It dosent work.", {"dosent": "$REPLACE_does"}, {}),
        ("lost-word", "Vitamin a is important.", {"a": "$DELETE"}, {}),
        ("lost-word", "We go often home.", {"often": "$DELETE"}, {}),
        ("lost-word", "They took theyre action.", {"re": "$MERGE_SPACE"}, {}),
        ("spelling", "Then edit the maintscript.", {"maintscript": "$REPLACE_manuscript"}, {}),
        ("capitals", "Note this:\nthe cache is cleared.", {"the": "$TRANSFORM_CASE_CAPITAL"}, {}),
        ("quotation", 'He wrote, "we was robbed [sic] by him."', {"was": "$REPLACE_were"}, {}),
        ("quotation", "He wrote, “We lost. We was robbed.” (sic)", {"was": "$REPLACE_were"}, {}),
        ("licence", LICENCE, {"in": "$REPLACE_with"}, {}),
        ("style", "Then we left.", {"Then": "$APPEND_,"}, {"thresholds": STYLE}),
        ("disable", "It go.", {"go": "$REPLACE_goes"}, {"disable": ["word-form"]}),
        ("min-confidence", "It go.", {"go": "$REPLACE_goes"}, {"min_confidence": 0.95}),
    ],
)
def test_the_trace_names_the_filter_that_refuses(name, text, tags, options):
    trace = []
    assert not Corrector(Played(tags), trace=trace.append, **options).correct(text).edits
    (refusal,) = (line for line in "\n".join(trace).splitlines() if line.startswith("refused: "))
    assert refusal.endswith(f"({name})")


def test_prose_round_a_marked_quotation_is_corrected():
    corrector = Corrector(Scripted({"was": "$REPLACE_were"}))
    assert corrector.correct('They was sure: "we was robbed [sic]".').text.startswith(
        'They were sure: "we was'
    )


def test_one_guard_can_be_switched_off():
    corrector, text = Corrector(Scripted({"not": "$DELETE", "3": "$REPLACE_4"})), "It is not here. We have 3."
    assert corrector.without("negation").correct(text).text == "It is here. We have 3."
    assert corrector.without(*corrector.guards).correct(text).text == "It is here. We have 4."
    assert set(corrector.guards) - set(corrector.without("negation").guards) == {"negation"}
    assert corrector.correct(text).text == text
    with pytest.raises(InputError, match="'markup' is not one of code, "):
        corrector.without("markup")


@pytest.mark.parametrize(
    ("text", "script", "is_style"),
    [
        ("Then we left.", {"Then": "$APPEND_,"}, True),
        ("We ate, and left.", {",": "$DELETE"}, True),
        ("It is a well known fact.", {"well": "$MERGE_HYPHEN"}, True),
        ("I know it works.", {"know": "$APPEND_that"}, True),
        ("Use a tool which works.", {"which": "$REPLACE_that"}, True),
        ("It is a big step.", {"big": "$REPLACE_large"}, True),
        ("Send the from today.", {"from": "$REPLACE_form"}, False),
        ("It is quiet big.", {"quiet": "$REPLACE_quite"}, False),
        ("We ate, we left.", {",": "$REPLACE_;"}, False),
        ("It go.", {"go": "$INFLECT_VBZ"}, False),
    ],
)
def test_style_needs_more_confidence_except_for_learners(text, script, is_style):
    assert bool(Corrector(Scripted(script), thresholds=STYLE).correct(text).edits) != is_style
    assert Corrector(Scripted(script, 0.96), thresholds=STYLE).correct(text).edits
    assert Corrector(Scripted(script), thresholds=STYLE, learner=True).correct(text).edits


@pytest.mark.parametrize(
    ("text", "tags", "expected"),
    [
        ("This isthe last step.", {"isthe": "$TRANSFORM_SPLIT_WORDS"}, "This is the last step."),
        (
            "Alot of us stood infront.",
            dict.fromkeys(["Alot", "infront"], "$TRANSFORM_SPLIT_WORDS"),
            "A lot of us stood in front.",
        ),
        ("You should'nt pay.", {"should'nt": "$TRANSFORM_SPLIT_WORDS"}, "You shouldn't pay."),
        ("It dosn't work.", {"dosn't": "$TRANSFORM_SPLIT_WORDS"}, "It doesn't work."),
        ("Its cold.", {"Its": "$TRANSFORM_SPLIT_WORDS"}, "It's cold."),
        ("Your welcome.", {"Your": "$TRANSFORM_SPLIT_WORDS"}, "You're welcome."),
        ("It wags it’s tail.", {"it": "$MERGE_APOSTROPHE"}, "It wags its tail."),
        ("Say when theyre ready.", {"re": "$REPLACE_'re"}, "Say when they're ready."),
        ("The the cat sat.", {"the": "$DELETE"}, "The cat sat."),
        ("It takes a least two days.", {"a": "$REPLACE_at"}, "It takes at least two days."),
        ("We got three tick\xadet.", {"ticket": "$REPLACE_tickets"}, "We got three tick\xadets."),
        ("It is un\xadus\xadal.", {"unusal": "$REPLACE_unusual"}, "It is un\xadusu\xadal."),
    ],
)
def test_everyday_slips_get_through(text, tags, expected):
    assert Corrector(Played(tags)).correct(text).text == expected


def test_the_command_and_the_settings_file_have_a_setting_for_learners(run, tmp_path, monkeypatch):
    monkeypatch.setattr("gector_d.models.loading.load_tagger", lambda *_: Scripted({"Then": "$APPEND_,"}))
    monkeypatch.setattr("gector_d.models.tagger.ensemble._thresholds", lambda *_: Thresholds(**STYLE))
    monkeypatch.chdir(tmp_path)

    def corrected(*flags):
        return run("correct", *flags, stdin=b"Then we left.").out

    assert (corrected(), corrected("--learner")) == ("Then we left.", "Then, we left.")
    (tmp_path / ".gector-d.toml").write_text("learner = true")
    assert (corrected(), corrected("--no-learner")) == ("Then, we left.", "Then we left.")
