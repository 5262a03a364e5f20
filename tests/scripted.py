"""A predictor that plays given tags, to test what surrounds the network."""

import random

from gector_d.edits.tags import DELETE, KEEP, PADDING, SPELL, UNKNOWN, WORD_OPS, WORDLESS, Tag
from gector_d.models.tagger.predictor import Guess, Prediction


class Scripted:
    """Tags each token by `script`, which maps a token (or "" for the start) to a tag's name."""

    def __init__(self, script, probability=0.9):
        self.script = {token: Tag.parse(name) for token, name in script.items()}
        self.probability = probability
        self.asked = []

    def predict(self, sentences, floor):
        self.asked += sentences
        return [Prediction(self.probability, list(self.guesses(tokens))) for tokens in sentences]

    def guesses(self, tokens):
        sure = self.probability
        for position, token in enumerate(("", *tokens)):
            tag = self.script.get(token)
            if tag == DELETE:
                yield Guess(position, 1 - sure, sure, KEEP, 0.0)
            elif tag:
                yield Guess(position, 1 - sure, 0.0, tag, sure)


class Wild:
    """Predicts any tag anywhere. Those that take a word take one of `words`."""

    def __init__(self, seed, words):
        self.random = random.Random(seed)
        self.tags = [
            *(tag for tag in WORDLESS if tag not in (KEEP, SPELL)),
            *(Tag(op, word) for op in WORD_OPS for word in words),
            *[DELETE] * (len(words) // 2),
            UNKNOWN,
            PADDING,
        ]

    def predict(self, sentences, floor):
        return [Prediction(1.0, list(self._guesses(len(tokens)))) for tokens in sentences]

    def _guesses(self, length):
        for position in range(length + 1):
            if self.random.random() < 0.25:
                yield Guess(position, 0.1, 0.0, self.random.choice(self.tags), 0.9)


class Played:
    """Plays a script for each round in turn. A tag's name may come in a pair with its probability."""

    def __init__(self, *rounds, language="en"):
        self.rounds, self.language = iter(rounds), language

    def predict(self, sentences, floor):
        models = [
            Scripted({token: tag}) if isinstance(tag, str) else Scripted({token: tag[0]}, tag[1])
            for token, tag in next(self.rounds, {}).items()
        ]
        return [
            Prediction(1.0, sorted(guess for model in models for guess in model.guesses(tokens)))
            for tokens in sentences
        ]
