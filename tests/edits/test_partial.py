import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tokens

from gector_d.edits.apply import apply_tags
from gector_d.edits.extract import extract_tags
from gector_d.edits.partial import EditType, correct_partly, correct_type
from gector_d.edits.tags import KEEP, Tag

SOURCE = "Yesterday we we go to big park".split()
TARGET = "Yesterday , we went to the big park".split()


@pytest.mark.parametrize(
    ("edit_type", "sentence", "positions"),
    [
        (EditType.APPEND, "Yesterday , we we go to the big park", [0, None, 3, 4, 5, None, 8, 9]),
        (EditType.DELETE, "Yesterday we go to big park", [0, 1, 2, None, 3, 4, 5, 6]),
        (EditType.REPLACE, "Yesterday we we went to big park", [0, 1, 2, 3, None, 5, 6, 7]),
    ],
)
def test_a_teacher_reads_the_source_with_its_edits_made(edit_type, sentence, positions):
    names = "$KEEP $APPEND_, $KEEP $DELETE $INFLECT_VBD $APPEND_the $KEEP $KEEP"
    partial = correct_type(SOURCE, [(Tag.parse(name),) for name in names.split()], edit_type)
    assert (" ".join(partial.tokens), partial.positions) == (sentence, positions)
    assert apply_tags(partial.tokens, partial.chains) == TARGET


def test_both_tokens_of_a_merge_are_modified():
    source = "any body came".split()
    partial = correct_type(source, extract_tags(source, ["anybody", "came"]), EditType.REPLACE)
    assert partial.positions == [0, None, None, 2]


@settings(max_examples=300)
@given(tokens, tokens, st.sampled_from(EditType))
def test_a_teacher_has_only_the_other_types_left(source, target, edit_type):
    partial = correct_type(source, extract_tags(source, target), edit_type)
    assert all(tag == KEEP or EditType.of(tag) is not edit_type for chain in partial.chains for tag in chain)


@settings(max_examples=500)
@given(tokens, tokens, st.randoms(use_true_random=False))
def test_the_rest_finishes_the_job_and_the_map_pairs_equal_tokens(source, target, random):
    partial = correct_partly(source, extract_tags(source, target), lambda *_: random.random() < 0.5)
    assert apply_tags(partial.tokens, partial.chains) == target
    before, after = [None, *source], [None, *partial.tokens]
    assert all(before[old] == after[new] for old, new in enumerate(partial.positions) if new is not None)
