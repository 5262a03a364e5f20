import pytest
from scripted import Scripted

from gector_d import Corrector

PLAIN = "We hope that all of it is clear.\n\n"
TERMS = "The Licensor hereby grants a right of use, with no warranty or liability.\n\n"


def edited_lines(text):
    """The same whether the text comes whole or as a stream."""
    corrector = Corrector(Scripted({"of": "$REPLACE_from"}))
    whole = corrector.correct(text).text
    assert whole == "".join(each.text for each in corrector.correct_lines(text.splitlines(keepends=True)))
    return whole.count("from")


@pytest.mark.parametrize(
    "title",
    [
        "\n    GARDEN PUBLIC LICENSE\n    Version 2, first of June 1991\n\n",
        "Garden Licence Version 1.1\n\n",
        '# The "Garden License"\n\n',
    ],
)
def test_a_long_licence_is_left_alone_to_the_end_of_its_appendix(title):
    assert not edited_lines(title + TERMS + PLAIN * 150 + "END OF TERMS AND CONDITIONS\n\n" + PLAIN)


@pytest.mark.parametrize("title", ["# Garden", "Choosing a License", "MIT License", "Garden License v2"])
def test_a_title_alone_makes_no_licence(title):
    assert edited_lines(f"{title}\n\n" + PLAIN * 20) >= 14


def test_a_readme_is_corrected_outside_its_licence_section():
    assert edited_lines("# Garden\n\n" + PLAIN * 3 + "## Licence\n\n" + TERMS) == 3


@pytest.mark.parametrize("start", ["Copyright (c)", "Copyright 2020", "© 2020", "Portions copyright [year]"])
def test_a_copyright_notice_is_left_alone(start):
    assert edited_lines(f"{start} the friends of Ann\n\n" + PLAIN) == 1


def test_a_sentence_about_copyright_is_no_notice():
    assert edited_lines("Copyright is a matter of law.") == 1
