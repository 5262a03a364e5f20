from random import Random

import pytest

from gector_d.errors import InputError
from gector_d.lang.en.synthetic.misspelling_lists import read_misspellings
from gector_d.lang.en.synthetic.spelling import Misspeller


def misspellings(known, word):
    speller, rng = Misspeller(known), Random(0)
    return {speller.misspell(word, rng) for _ in range(50)} - {None}


@pytest.mark.parametrize(
    ("known", "word", "expected"),
    [
        (("because", "becuase"), "because", {"becuase"}),
        (("careful", "carefull"), "useful", {"usefull"}),
        (("receive", "recieve"), "deceive", {"decieve"}),
        (("really", "realy"), "finally", {"finaly"}),
        (("careful", "carefull"), "kubeful", set()),  # outside the dictionary
        (("from", "form"), "from", set()),  # a real word
        (("because", "xyz"), "because", set()),  # too far from the word
    ],
)
def test_slips_carry_over_to_other_words(known, word, expected):
    assert misspellings([known], word) == expected


@pytest.mark.parametrize(
    "text",
    [
        "$Friend\nfreind\nfrend\n\n$until\nuntill\n",
        'Id\tMisspelling\tCorrection\n1\tFreind\tFriend\n2\t"frend"\tfriend\n3\tuntill\tuntil\n',
        "\ufeffcorrection\tmisspelling\r\nfriend\tfreind\r\n\r\nfriend \tfrend\r\nuntil\tuntill",
    ],
)
def test_both_formats(tmp_path, text):
    path = tmp_path / "list"
    path.write_bytes(text.encode())
    assert read_misspellings(path) == [("friend", "freind"), ("friend", "frend"), ("until", "untill")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": holds no misspellings"),
        ("\nfreind\tfriend\n", ":2: expected '\\$word'"),
        ("Misspelling\tCorrection\nfreind\n", ":2: expected 2 columns, but found 1"),
        ("Misspelling\tCorrection\n", ": holds no misspellings"),
        ("Misspelling\tCorrection\nfre\tind\tfriend\n", ":2: expected 2 columns, but found 3"),
        ("$friend\n", ": holds no misspellings"),
    ],
)
def test_a_broken_list_is_refused(tmp_path, text, message):
    path = tmp_path / "list"
    path.write_text(text)
    with pytest.raises(InputError, match=f"list{message}"):
        read_misspellings(path)


def test_published_lists(corpora):
    for name in ("toefl-spell.tsv", "wikipedia.dat"):
        assert ("believe", "beleive") in read_misspellings(corpora / "en/misspellings" / name)
