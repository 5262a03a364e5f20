"""What is not prose: code, addresses, paths and identifiers. Each is one token, which is never edited."""

import re

CODE_SPAN = r"(?<![\w`])(?:`[^`\s][^`]{0,300}`|``[^`\s](?:[^`]|`(?!`)){0,300}``)(?!`)"
"""Inline code. The bound keeps a search linear, however many backticks are unpaired."""

CODE = "`code`"
"""The word that the model reads for inline code, and for whatever else stands in a sentence as code does."""

LONGEST_WORD = 60
"""Anything longer is left whole: the tokenizer takes quadratic time over runs of punctuation."""

_LITERAL = re.compile(
    r"""
      [_\\@=|^~<>{}*+#] | :: | :/ | \w\( .* \) | \w\[    # characters that prose does not put in a word
    | ^\$[A-Za-z(] | ^%[A-Za-z(] | ^&\w+$ | ^--[A-Za-z] | ^-[A-Za-z]$    # variables and options
    | ^\.{0,2}/\w | \w/$ | /.*[./\d] | [.\d].*/          # paths, but not "and/or"
    | ^\.[a-z] | [a-z]{2}\.[a-z] | [a-z]:[a-z]           # dotted and qualified names
    """,
    re.VERBOSE,
)
_OPENERS = "\"'([«¿¡"
_CLOSERS = "\"')]».,;:!?…"


def core(chunk: str) -> tuple[int, int]:
    """The range of `chunk` without the punctuation that a sentence puts round it."""
    start = len(chunk) - len(chunk.lstrip(_OPENERS))
    end = max(start, len(chunk.rstrip(_CLOSERS)))
    for opener, closer in ("()", "[]"):
        if chunk.startswith(closer, end) and chunk.count(opener, start, end) > chunk.count(
            closer, start, end
        ):
            end += 1
    return start, end


def is_literal(text: str) -> bool:
    """Whether `text`, which is short and has no white space, would be cut up by rules made for prose."""
    return bool(_LITERAL.search(text))


def is_code(token: str) -> bool:
    """Whether a token is inline code, or stands in for some."""
    return token.startswith("`") and bool(token.strip("`"))
