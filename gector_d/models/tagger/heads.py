"""The two tag heads. Both turn a position's hidden state into a distribution over the vocabulary."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from gector_d.edits.tags import KEEP, SPELL, WORD_OPS
from gector_d.models.tagger.vocabulary import Vocabulary

_NEGLIGIBLE = 0.02
_BARRED_LOGIT = -1e4  # finite, so that a divergence between two distributions is too


RowNames = dict[str, Sequence[object]]
"""For each weight that grows with the vocabulary, the tag or word of each row."""


class FlatHead(nn.Module):
    """GECToR's head: one linear layer over all tags."""

    def __init__(self, hidden_size: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.keep = vocabulary.ids[KEEP]
        self.tags = nn.Linear(hidden_size, len(vocabulary))
        self.row_names: RowNames = dict.fromkeys(("tags.weight", "tags.bias"), vocabulary.tags)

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

    def __init__(self, hidden_size: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.keep = vocabulary.ids[KEEP]
        self.spell, self.wordless = vocabulary.ids[SPELL], len(vocabulary.wordless)
        self.spells_by_context = vocabulary.spells_by_context
        self.word_count = len(vocabulary.words)
        self.operations = nn.Linear(hidden_size, self.wordless + len(WORD_OPS))
        self.words = nn.Linear(hidden_size, self.word_count, bias=False)
        self.replace = WordChooser(hidden_size, self.word_count)
        self.append = WordChooser(hidden_size, self.word_count)
        self.row_names: RowNames = {
            **dict.fromkeys(("operations.weight", "operations.bias"), (*vocabulary.wordless, *WORD_OPS)),
            **dict.fromkeys(("words.weight", "replace.bias", "append.bias"), vocabulary.words),
        }

    def forward(self, hidden: Tensor, barred: Tensor) -> Tensor:
        """The log-probability of every tag, [positions, tags]."""
        wordless, replace, append = self._operations(hidden).split([self.wordless, 1, 1], -1)
        replace, append = (
            replace + self._replacements(hidden, barred),
            append + self._appendices(hidden, barred),
        )
        return torch.cat([wordless, replace, append], -1)

    def loss(self, hidden: Tensor, barred: Tensor, labels: Tensor) -> Tensor:
        """The negative log-likelihood of `labels`, summed. Words are scored only where one is needed."""
        offsets = labels - self.wordless
        blocks, words = offsets // self.word_count, offsets % self.word_count
        spelt = blocks == len(WORD_OPS)  # see `Vocabulary.label`
        operations = torch.where(offsets < 0, labels, self.wordless + blocks).masked_fill(spelt, self.spell)
        replaces = torch.nonzero((blocks == 0) | spelt)[:, 0]
        appends = torch.nonzero(blocks == 1)[:, 0]
        terms = (
            (self._operations(hidden), operations),
            (self._replacements(hidden[replaces], barred[replaces]), words[replaces]),
            (self._appendices(hidden[appends], barred[appends]), words[appends]),
        )
        return torch.stack([functional.nll_loss(*term, reduction="sum") for term in terms]).sum()

    def likely_edits(self, hidden: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, Tensor]:
        """The positions at which KEEP leaves at least `floor` to other tags, and their distributions."""
        rows = torch.nonzero(self.doubts(hidden) >= floor)[:, 0]
        return rows, self(hidden[rows], barred[rows]).exp()

    def divergence(
        self, hidden: Tensor, barred: Tensor, teacher: FactorisedHead, taught: Tensor, both: bool = False
    ) -> Tensor:
        """KL(teacher || self), plus its reverse if `both`, summed. `taught` has the teacher's hidden states.

        By the chain rule it is that of the operations, plus that of each choice of word times its chance.
        Words cost far more than operations, so are left out where that chance is negligible.
        """
        ours, theirs = self._operations(hidden), teacher._operations(taught)
        total = ((theirs.exp() - both * ours.exp()) * (theirs - ours)).sum()
        for own_chance, chance, words in zip(
            self._word_chances(ours),
            teacher._word_chances(theirs),
            (FactorisedHead._replacements, FactorisedHead._appendices),
            strict=True,
        ):
            at = torch.nonzero((chance.maximum(own_chance) if both else chance) > _NEGLIGIBLE)[:, 0]
            given, wanted = words(self, hidden[at], barred[at]), words(teacher, taught[at], barred[at])
            weights = chance[at, None] * wanted.exp()
            if both:
                weights = weights - own_chance[at, None] * given.exp()
            total = total + (weights * (wanted - given)).sum()
        return total

    def doubts(self, hidden: Tensor) -> Tensor:
        """The probability that KEEP leaves to other tags at each position."""
        return 1 - self._operations(hidden)[:, self.keep].exp()

    @torch.no_grad()
    def set_priors(self, counts: Tensor) -> None:
        """Start the biases at the log-frequency of each operation, and of each word under its operation."""
        counts = functional.pad(counts, (0, self.wordless + 3 * self.word_count - len(counts)))
        wordless, replace, append, spelt = counts.split([self.wordless, *[self.word_count] * 3])
        wordless[self.spell] += spelt.sum()
        self.operations.bias.copy_(_log_prior(torch.cat([wordless, replace.sum()[None], append.sum()[None]])))
        self.replace.bias.copy_(_log_prior(replace + spelt))
        self.append.bias.copy_(_log_prior(append))

    def _operations(self, hidden: Tensor) -> Tensor:
        return functional.log_softmax(self.operations(hidden).float(), -1)

    def _word_chances(self, operations: Tensor) -> tuple[Tensor, Tensor]:
        """The probabilities that a replacement is chosen, and that a word to append is."""
        chances = operations.exp()
        return chances[:, -2] + chances[:, self.spell] * self.spells_by_context, chances[:, -1]

    def _replacements(self, hidden: Tensor, barred: Tensor) -> Tensor:
        """A language-model head would predict the word that is already there, so that word is barred."""
        tag_ids = self.wordless + torch.arange(self.word_count, device=hidden.device)
        logits = self.replace(hidden, self.words).masked_fill(tag_ids == barred[:, None], _BARRED_LOGIT)
        return functional.log_softmax(logits, -1)

    def _appendices(self, hidden: Tensor, barred: Tensor) -> Tensor:
        return functional.log_softmax(self.append(hidden, self.words), -1)


def _log_prior(counts: Tensor) -> Tensor:
    smoothed = counts + 0.5
    return (smoothed / smoothed.sum()).log()
