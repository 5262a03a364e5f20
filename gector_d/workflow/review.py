"""Asking the writer about each edit."""

import sys
from dataclasses import dataclass

from gector_d.edits.edit import Edit
from gector_d.workflow.lines import Marked
from gector_d.workflow.output.findings import finding
from gector_d.workflow.sources.source import Source

_CONTEXT = 120
_PROMPT = "Make this edit? [y]es, [n]o, [a]ll the rest of this file, [s]kip the rest of it, [q]uit: "
_ANSWERS = {typed: word[0] for word in ("yes", "no", "all", "skip", "quit") for typed in (word, word[0])}


@dataclass
class Review:
    """Questions go to standard error, and answers come from standard input."""

    colour: bool
    stopped: bool = False
    interrupted: bool = False

    def choose(self, source: Source, file: Marked) -> list[Edit]:
        """The edits that the writer accepts before the end of the file, quitting or Ctrl-C."""
        accepted: list[Edit] = []
        questions = (finding(source, file.text, place, self.colour, _CONTEXT) for place in file.places())
        try:
            for index, question in enumerate(questions):
                answer = _ask(question)
                if answer in "ya":
                    accepted += file.edits[index : index + 1 if answer == "y" else None]
                if answer not in "yn":
                    self.stopped = answer == "q"
                    break
        except (KeyboardInterrupt, EOFError) as error:
            print(file=sys.stderr)
            self.stopped, self.interrupted = True, isinstance(error, KeyboardInterrupt)
        return accepted


def _ask(question: str) -> str:
    print("\n" + question, end="", file=sys.stderr)
    while True:
        print(_PROMPT, end="", file=sys.stderr, flush=True)
        if not (typed := sys.stdin.buffer.readline()):
            raise EOFError
        if answer := _ANSWERS.get(typed.decode(errors="replace").strip().lower()):
            return answer
