"""A predictor that plays given tags, to test what surrounds the network."""

from gector_d.edits.tags import DELETE, KEEP, Tag
from gector_d.tagger.predictor import Guess, Prediction


class Scripted:
    """Tags each token by `script`, which maps a token (or "" for the start) to a tag's name."""

    def __init__(self, script, probability=0.9):
        self.script = {token: Tag.parse(name) for token, name in script.items()}
        self.probability = probability
        self.asked = []

    def predict(self, sentences, floor):
        self.asked += sentences
        return [Prediction(self.probability, list(self._guesses(tokens))) for tokens in sentences]

    def _guesses(self, tokens):
        sure = self.probability
        for position, token in enumerate(("", *tokens)):
            tag = self.script.get(token)
            if tag == DELETE:
                yield Guess(position, 1 - sure, sure, KEEP, 0.0)
            elif tag:
                yield Guess(position, 1 - sure, 0.0, tag, sure)
