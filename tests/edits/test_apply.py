import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import tokens

from gector_d.edits.apply import apply_tags, rewrite
from gector_d.edits.tags import UNCHANGED, UNKNOWN, VERBS, WORDLESS, Op, Tag
from gector_d.errors import InputError

TAGS = [*WORDLESS, *VERBS, UNKNOWN, *(Tag(op, word) for op in (Op.APPEND, Op.REPLACE) for word in ("", "x"))]


@pytest.mark.parametrize(
    ("token", "name", "expected"),
    [
        ("city", "$TRANSFORM_AGREEMENT_PLURAL", "cities"),
        ("City", "$TRANSFORM_AGREEMENT_PLURAL", "Cities"),
        ("cities", "$TRANSFORM_AGREEMENT_PLURAL", "cities"),
        ("men", "$TRANSFORM_AGREEMENT_SINGULAR", "man"),
        ("boxes", "$TRANSFORM_AGREEMENT_SINGULAR", "box"),
        ("bus", "$TRANSFORM_AGREEMENT_SINGULAR", "bus"),
        ("iPhone", "$TRANSFORM_CASE_CAPITAL", "iPhone"),
        ("McDonald", "$TRANSFORM_CASE_CAPITAL", "McDonald"),
        ("HELLO", "$TRANSFORM_CASE_CAPITAL", "Hello"),
        ("GO", "$INFLECT_VBD", "WENT"),
        ("travelled", "$INFLECT_VBD", "travelled"),
        ("walk", "$TRANSFORM_VERB_VB_VBN", "walked"),
        ("walks", "$TRANSFORM_VERB_VB_VBN", "walks"),
        ("Beatiful", "$SPELL", "Beautiful"),
        ("favorite", "$SPELL", "favorite"),
        ("café", "$SPELL", "café"),
        ("-1", "$TRANSFORM_SPLIT_HYPHEN", "-1"),
        ("last", "$MERGE_SPACE", "last"),
    ],
)
def test_transforms(token, name, expected):
    assert apply_tags([token], [UNCHANGED, (Tag.parse(name),)]) == [expected]


@given(tokens, st.sampled_from(TAGS), st.data())
def test_a_tag_touches_only_its_own_position(sentence, tag, data):
    position = data.draw(st.integers(0, len(sentence)))
    chains = [(tag,) if each == position else UNCHANGED for each in range(len(sentence) + 1)]
    reach = {position, position + 1} if tag.op is Op.MERGE and position else {position}
    runs = rewrite(sentence, chains)
    assert all(runs[each] == [sentence[each - 1]] for each in range(1, len(runs)) if each not in reach)
    assert all(token for run in runs for token in run)


@pytest.mark.parametrize("tag", [*TAGS, Tag(Op.APPEND, "_"), Tag(Op.REPLACE, "$KEEP")], ids=str)
def test_names_round_trip(tag):
    assert Tag.parse(str(tag)) == tag


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="DELETE_ALL"):
        Tag.parse("$DELETE_ALL")
