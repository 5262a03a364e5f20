import pytest
from documents import assert_only_prose_is_edited, corrected

SCISSORS = "# ------------------------ >8 ------------------------"
MESSAGES = [
    f"It goes\n\nIt goes to the\nshop that goes.\n# it go\n{SCISSORS}\nit go\n",
    "It goes\n\ndiff --git a/go b/go\n--- a/go\n+++ b/go\n@@ -1 +1 @@\n It go on.\n",
    (
        "go(go)!: it goes\n\n- it goes\n\nIt goes so:\n\n    it go\n\nFixes: it go\n"
        "Signed-off-by: It go <a@b.c>\n"
    ),
    "Merge branch 'it go' into go\n\nIt goes.\n",
    'Revert "It go"\n\nThis reverts commit go on.\n',
    "It goes\n\n# gector-d: off\nIt go.\n",
]


@pytest.mark.parametrize("message", MESSAGES)
def test_only_prose_is_edited(message):
    assert_only_prose_is_edited(message, "commit")


def test_no_line_becomes_a_comment():
    assert corrected("Fix it\n\nRan far.\n", "commit", {"Ran": "$REPLACE_#1"}) == "Fix it\n\nRan far.\n"
