"""A fix: the changes to a sentence that stand or fall together. It is what every filter judges."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit
from gector_d.lang.attempt import Attempt
from gector_d.lang.sentence import Sentence

LOOK_BACK = 3000
"""The most characters of earlier prose that a filter reads."""


class Fragment(IntEnum):
    """How far a document's markup says that some prose need not be a sentence."""

    NONE = 0
    ITEM = 1
    """It needs no capital, full stop or verb."""
    TITLE = 2
    """It may leave out its articles too."""


class Setting(NamedTuple):
    """What is known of a sentence's surroundings."""

    tokenized: bool = False
    earlier: str = ""
    """The end of the prose that came before the sentence's text."""
    source: str | None = None
    """The whole document with its markup, if it was parsed."""
    opening: str = ""
    """The start of the prose that came before the sentence's text."""

    def after(self, prose: str) -> Setting:
        """The setting of what follows some more `prose`."""
        return self._replace(
            earlier=(self.earlier + prose)[-LOOK_BACK:], opening=(self.opening + prose)[:LOOK_BACK]
        )


class Fix(NamedTuple):
    sentence: Sentence
    changes: Sequence[Change]
    parts: Sequence[Attempt]
    """What each of the changes does."""
    whole: Attempt
    """What they do together, from the first changed token to the last."""
    edit: Edit
    """The fix as an edit of the sentence's text."""
    source: str
    """The text that the caller gave, or as many of its lines as are corrected together."""
    placed: Edit | None
    """The fix as an edit of the source, if the markup allows one."""
    fragment: Fragment
    setting: Setting

    def prose_before(self) -> str:
        """The prose that leads up to the sentence."""
        start = self.sentence.starts[0]
        return (self.setting.earlier + self.sentence.text[max(start - LOOK_BACK, 0) : start])[-LOOK_BACK:]

    def opening(self) -> str:
        """The start of the whole text's prose. It goes no further than the sentence, as in a stream."""
        end = min(self.sentence.ends[-1], LOOK_BACK - len(self.setting.opening))
        return self.setting.opening + self.sentence.text[:end]


Filter = Callable[[Fix], bool]
"""Says whether it refuses a fix."""


def any_part(objects: Callable[[Attempt], bool]) -> Filter:
    """A filter that refuses a fix if it `objects` to any of its changes."""
    return lambda fix: any(map(objects, fix.parts))
