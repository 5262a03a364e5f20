"""The two tag heads. Both turn a position's hidden state into a distribution over the vocabulary."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gector_d.edits.tags import KEEP, WORD_OPS, WORDLESS
from gector_d.models.tagger.vocabulary import Vocabulary

_BARRED_LOGIT = -1e4  # finite, so that a divergence between two distributions is too


class FlatHead(nn.Module):
    """GECToR's head: one linear layer over all tags."""

    BY_NAME = ("tags.weight", "tags.bias")
    """The weights that have a row for each tag."""

    def __init__(self, hidden_size: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.keep = vocabulary.ids[KEEP]
        self.tags = nn.Linear(hidden_size, len(vocabulary))

    def forward(self, hidden: Tensor, barred: Tensor) -> Tensor:
        """The log-probability of every tag, [positions, tags]."""
        return functional.log_softmax(self.tags(hidden).float(), -1)

    def loss(self, hidden: Tensor, barred: Tensor, labels: Tensor) -> Tensor:
        """The negative log-likelihood of `labels`, summed."""
        return functional.nll_loss(self(hidden, barred), labels, reduction="sum")

    def likely_edits(self, hidden: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, Tensor]:
        """The positions at which KEEP leaves at least `floor` to other tags, and their distributions."""
        probabilities = functional.softmax(self.tags(hidden).float(), -1)
        rows = torch.nonzero(1 - probabilities[:, self.keep] >= floor)[:, 0]
        return rows, probabilities[rows]

    @torch.no_grad()
    def set_priors(self, counts: Tensor) -> None:
        """Start the biases at the log-frequency of each tag."""
        self.tags.bias.copy_(_log_prior(counts))


class WordChooser(nn.Module):
    """The layers of a masked-language-model head that come before its word embeddings, and a word bias."""

    def __init__(self, hidden_size: int, words: int) -> None:
        super().__init__()
        self.dense = nn.Linear(hidden_size, hidden_size)
        self.norm = nn.LayerNorm(hidden_size)
        self.bias = nn.Parameter(torch.zeros(words))

    def forward(self, hidden: Tensor, words: nn.Module) -> Tensor:
        logits: Tensor = words(self.norm(functional.gelu(self.dense(hidden))))
        return logits.float() + self.bias


class FactorisedHead(nn.Module):
    """p(operation) x p(word | REPLACE or APPEND), over a vocabulary laid out by `Vocabulary.of_words`."""

    BY_NAME = ("words.weight", "replace.bias", "append.bias")
    """The weights that have a row for each word."""

    def __init__(self, hidden_size: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.keep = vocabulary.ids[KEEP]
        self.word_count = len(vocabulary.words)
        self.operations = nn.Linear(hidden_size, len(WORDLESS) + len(WORD_OPS))
        self.words = nn.Linear(hidden_size, self.word_count, bias=False)
        self.replace = WordChooser(hidden_size, self.word_count)
        self.append = WordChooser(hidden_size, self.word_count)

    def forward(self, hidden: Tensor, barred: Tensor) -> Tensor:
        """The log-probability of every tag, [positions, tags]."""
        wordless, replace, append = self._operations(hidden).split([len(WORDLESS), 1, 1], -1)
        replace, append = replace + self._replacements(hidden, barred), append + self._appendices(hidden)
        return torch.cat([wordless, replace, append], -1)

    def loss(self, hidden: Tensor, barred: Tensor, labels: Tensor) -> Tensor:
        """The negative log-likelihood of `labels`, summed. Words are scored only where one is needed."""
        offsets = labels - len(WORDLESS)
        operations = torch.where(offsets < 0, labels, len(WORDLESS) + offsets // self.word_count)
        words = offsets % self.word_count
        replaces = torch.nonzero(operations == len(WORDLESS))[:, 0]
        appends = torch.nonzero(operations > len(WORDLESS))[:, 0]
        terms = (
            (self._operations(hidden), operations),
            (self._replacements(hidden[replaces], barred[replaces]), words[replaces]),
            (self._appendices(hidden[appends]), words[appends]),
        )
        return torch.stack([functional.nll_loss(*term, reduction="sum") for term in terms]).sum()

    def likely_edits(self, hidden: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, Tensor]:
        """The positions at which KEEP leaves at least `floor` to other tags, and their distributions."""
        rows = torch.nonzero(self.doubts(hidden) >= floor)[:, 0]
        return rows, self(hidden[rows], barred[rows]).exp()

    def doubts(self, hidden: Tensor) -> Tensor:
        """The probability that KEEP leaves to other tags at each position."""
        return 1 - self._operations(hidden)[:, self.keep].exp()

    @torch.no_grad()
    def set_priors(self, counts: Tensor) -> None:
        """Start the biases at the log-frequency of each operation, and of each word under its operation."""
        wordless, replace, append = counts.split([len(WORDLESS), self.word_count, self.word_count])
        self.operations.bias.copy_(_log_prior(torch.cat([wordless, replace.sum()[None], append.sum()[None]])))
        self.replace.bias.copy_(_log_prior(replace))
        self.append.bias.copy_(_log_prior(append))

    def _operations(self, hidden: Tensor) -> Tensor:
        return functional.log_softmax(self.operations(hidden).float(), -1)

    def _replacements(self, hidden: Tensor, barred: Tensor) -> Tensor:
        """A language-model head would predict the word that is already there, so that word is barred."""
        tag_ids = len(WORDLESS) + torch.arange(self.word_count, device=hidden.device)
        logits = self.replace(hidden, self.words).masked_fill(tag_ids == barred[:, None], _BARRED_LOGIT)
        return functional.log_softmax(logits, -1)

    def _appendices(self, hidden: Tensor) -> Tensor:
        return functional.log_softmax(self.append(hidden, self.words), -1)


def _log_prior(counts: Tensor) -> Tensor:
    smoothed = counts + 0.5
    return (smoothed / smoothed.sum()).log()
