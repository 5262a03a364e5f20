import random
import textwrap
from itertools import islice, repeat

import pytest
from scripted import Scripted, Wild

from gector_d import Corrector
from gector_d.edits.edit import apply_edits
from gector_d.formats.passages import passages, unwrap

PARAGRAPH = (
    "The people who lives next door to my aunt in Leeds go to the market in York every Saturday, and "
    "they buy far more apples than anyone could eat. When I asked them why, they told me that Helen "
    "Smith sells them so cheaply that it would be rude to leave any behind."
)
THREE_LINES = ["> The boy who live next\r\n", "> door go to the\r\n", ">  the school.\r\n"]
SCRIPT = {"live": "$INFLECT_VBZ", "go": "$INFLECT_VBZ"}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("She go to\nschool every\nday.\n", "She go to school every day.\n"),
        (
            "\ufeff  She go to the\r\n  London school. It\r\n  is big.",
            "\ufeff  She go to the London school. It is big.",
        ),
        ("> > I think that\n> > she go there.", "> > I think that she go there."),
        ("- It runs on\n  Linux too.\n- It is fast\n", "- It runs on Linux too.\n- It is fast\n"),
        ("We met Professor Mary\nSmith and her students.", "We met Professor Mary Smith and her students."),
        ("We visited\nParis in May.", "We visited Paris in May."),
        ("I met Mr.\nSmith there.", "I met Mr. Smith there."),
        ("It is a well-\nknown fact.", "It is a well-known fact."),
        ("she go to\nschool today.", "she go to school today."),
        ("他每天早上都去学校，\n晚上才回家。", "他每天早上都去学校，晚上才回家。"),
    ],
)
def test_wrapped_sentences_are_read_whole(text, read):
    assert unwrap(text).text == read


@pytest.mark.parametrize("width", [56, 64, 72, 80, 100])
def test_a_filled_paragraph(width):
    assert unwrap(textwrap.fill(PARAGRAPH, width)).text.replace(".\n", ". ") == PARAGRAPH


@pytest.mark.parametrize(
    "text",
    [
        "she go to school\nhe have a dog\nthat is what we wait for\nmy cat is black",
        "She go to school\nHe have a dog\nWhat are you waiting for\nThe cat is black.",
        "She go to school.\nhe have a dog.",
        "My name is Bob\ni live in Paris.",
        "Installing on Linux\nPackages exist for most of the common systems.",
        "Dear Mr Smith,\nI am writing to you.",
        "Shopping\nmilk\neggs\nbread.",
        "Things to do\n- wash the\n- dry it\n1. fold it",
        "2024-05-01 10:00:01 Started the\n2024-05-01 10:00:02 stopped.",
        "Ann: what do you think of\nbob: it is fine.",
        "Name\tage of the\nann\t30 years.",
        "> She said to\nthem nothing.",
        "She go to the\n\nschool.",
        "# About the\nproject and its aims.",
        "we left early.\nthey came late.\nIt was cold outside\nnobody stayed long.",
        "他每天去学校\n她有一只狗。",
    ],
)
def test_separate_lines_stay_apart(text):
    assert unwrap(text).text == text


def test_every_way_in_gives_the_same_edits():
    model = Scripted(SCRIPT)
    corrector = Corrector(model)
    expected = ["> The boy who lives next\r\n", "> door goes to the\r\n", ">  the school.\r\n"]
    assert corrector.correct("".join(THREE_LINES)).text == "".join(expected)
    assert " ".join(model.asked[0]) == "> The boy who live next door go to the the school ."
    results = list(corrector.correct_lines(THREE_LINES))
    assert [result.text for result in results] == expected
    assert [(edit.start, edit.end) for edit in results[1].edits] == [(7, 9)]
    bare = corrector.correct_lines(line.rstrip() for line in THREE_LINES)
    assert [result.text for result in bare] == [line.rstrip() for line in expected]


def test_m2_has_a_block_for_each_line():
    corrector = Corrector(Scripted({"go": "$INFLECT_VBZ", "to": "$APPEND_the"}), thresholds={"rounds": 1})
    blocks = [block.split("|||")[0] for block in corrector.annotate_lines(["The boy", "go home to", "bed."])]
    assert blocks == ["S The boy\nA -1 -1", "S go home to\nA 0 1", "S bed .\nA -1 -1"]


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("She goes to the\n  school.", {"the": "$DELETE"}, "She goes to\n  school."),
        ("She goes to\n  the school.", {"the": "$DELETE"}, "She goes to\n  school."),
        ("She goes to\n  shop.", {"to": "$APPEND_the"}, "She goes to\n  the shop."),
        ("She goes to\nthe\nschool.", {"the": "$DELETE"}, None),
        ("She goes to every\nwhere now.", {"every": "$MERGE_SPACE"}, "She goes to\neverywhere now."),
        ("It is an exam-\nple here.", {"ple": "$REPLACE_pile", "exam": "$REPLACE_exams"}, None),
    ],
)
def test_edits_at_a_break(text, script, expected):
    corrector = Corrector(Scripted(script), guards=False, thresholds={"rounds": 1})
    assert corrector.correct(text).text == (expected or text)


def test_any_tags_keep_the_breaks_and_margins():
    edits = 0
    for seed in range(60):
        chance = random.Random(seed)
        margin = chance.choice(["", "  ", "\t", "> "])
        text = textwrap.fill(
            PARAGRAPH, chance.randint(20, 80), subsequent_indent=margin, initial_indent=margin
        )
        lines = max(passages(text.splitlines(keepends=True)), key=len)
        corrector = Corrector(Wild(seed, "the , . - n't \"".split()), guards=False)
        for line, result in zip(lines, corrector.correct_lines(lines), strict=True):
            assert all(line[edit.start : edit.end] == edit.original for edit in result.edits)
            edited = apply_edits(line, [edit for edit in result.edits if chance.random() < 0.7])
            assert edited.count("\n") == line.count("\n") and edited.endswith("\n") == line.endswith("\n")
            assert edited.startswith(margin)
            edits += len(result.edits)
    assert edits > 300


def test_tokenised_lines_are_never_joined():
    model = Scripted({})
    corrector = Corrector(model, tokenized=True)
    corrector.correct("She goes to the\nschool .")
    list(corrector.correct_lines(["He goes to the", "shop ."]))
    assert [" ".join(tokens) for tokens in model.asked] == [
        "She goes to the",
        "school .",
        "He goes to the",
        "shop .",
    ]


def test_a_line_is_answered_when_no_more_are_ready():
    def lines():
        yield "She go to the"
        raise AssertionError("read ahead")

    assert next(Corrector(Scripted(SCRIPT)).correct_lines(lines(), lambda: False)).text == "She goes to the"


def test_an_endless_sentence_is_cut_into_passages():
    assert [len(lines) for lines in islice(passages(repeat("and she goes to the")), 2)] == [200, 200]


@pytest.mark.parametrize("method", ["correct_lines", "annotate_lines"])
def test_wanted_lines_get_the_results_of_a_full_run(method):
    lines = ["It’s late.", *THREE_LINES, "I dont go.", "We go."]
    script = SCRIPT | {"nt": "$REPLACE_n't"}
    full = list(getattr(Corrector(Scripted(script)), method)(lines))
    for index in range(len(lines)):
        model = Scripted(script)
        results = list(
            getattr(Corrector(model, thresholds={"rounds": 2}), method)(lines, wanted=index.__eq__)
        )
        assert len(results) == len(lines) and results[index] == full[index]
        assert len({tokens[0] for tokens in model.asked}) == 1
