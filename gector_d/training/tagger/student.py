"""The model that a recipe starts with."""

from typing import Any

import torch
from tokenizers import pre_tokenizers
from torch import Tensor, nn

from gector_d.errors import InputError
from gector_d.models.hub import find_model
from gector_d.models.tagger.encoders import (
    Pretrained,
    learn_pieces,
    load_encoder,
    load_pieces,
    random_encoder,
)
from gector_d.models.tagger.folder import ModelSpec, Settings
from gector_d.models.tagger.growing import grow, word_vectors
from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.thaw import load_network
from gector_d.models.tagger.vocabulary import Head, Vocabulary
from gector_d.training.origins import check_language, sample_pairs, sample_words
from gector_d.training.recipe import Recipe

# A language-model head is far surer of its word than an edit can be. These temper it at the start.
_REPLACE_SHARPNESS, _APPEND_SHARPNESS = 0.5, 0.2


def student_spec(recipe: Recipe, *, by_context: bool = True) -> ModelSpec:
    """The student's tokenizer, tags and settings, which are all that tokenising the corpora needs.

    `by_context` says whether a vocabulary that has to be made here spells by context.
    """
    model, by_context = recipe.model, by_context and recipe.language == "en"
    vocabulary = Vocabulary.load(model.vocabulary) if model.vocabulary else None
    if model.start_from:
        earlier = ModelSpec.load(find_model(model.start_from))
        settings, encoder = earlier.settings, earlier.encoder
        if model.head not in (None, settings.head):
            raise InputError(f"{model.start_from}: has a {settings.head} head, not a {model.head} one")
        check_language(recipe, settings)
        vocabulary = vocabulary or earlier.vocabulary
    else:
        encoder = _learnt(recipe, model.scratch.pieces) if model.scratch else load_pieces(str(model.encoder))
        if recipe.language == "zh":
            encoder = _unspaced(encoder)
        settings = Settings(
            language=recipe.language, head=model.head or Head.FACTORISED, scheme=encoder.scheme
        )
        vocabulary = vocabulary or Vocabulary.build(
            sample_pairs(recipe), settings.head, by_context=by_context, language=recipe.language
        )
    scheme = encoder.scheme.model_copy(update={"max_pieces": model.max_pieces or encoder.scheme.max_pieces})
    thresholds = recipe.thresholds or settings.thresholds
    return ModelSpec(
        settings.model_copy(update={"weights": "torch", "scheme": scheme, "thresholds": thresholds}),
        vocabulary.shaped_for(settings.head, by_context=by_context),
        PieceEncoder(encoder.tokenizer, scheme),
    )


def student_network(recipe: Recipe, spec: ModelSpec, tag_counts: Tensor) -> Network:
    """The student's first weights. `tag_counts` is how often each tag is a label in the first stage."""
    model = recipe.model
    torch.manual_seed(recipe.seed)
    if model.start_from:
        folder = find_model(model.start_from)
        network = grow(load_network(folder, ModelSpec.load(folder)), spec)
    elif model.scratch:
        pieces = spec.encoder.tokenizer.get_vocab_size()
        network = _fresh(
            random_encoder(model.scratch.layers, model.scratch.hidden_size, pieces), spec, tag_counts
        )
    else:
        network = _fresh(load_encoder(str(model.encoder)), spec, tag_counts)
    if model.dropout is not None:
        for module in network.modules():
            if isinstance(module, nn.Dropout):
                module.p = model.dropout
    network.encoder.get_input_embeddings().requires_grad_(not model.freeze_embeddings)
    return network


def _learnt(recipe: Recipe, size: int) -> PieceEncoder:
    return learn_pieces(sample_words(recipe), size, "" if recipe.language == "zh" else " ")


def _unspaced(encoder: PieceEncoder) -> PieceEncoder:
    """For a script without spaces: neither we nor a SentencePiece tokenizer put one before each token."""
    splitter: Any = encoder.tokenizer.pre_tokenizer
    steps: Any = splitter if isinstance(splitter, pre_tokenizers.Sequence) else [splitter]
    for step in steps:
        if isinstance(step, pre_tokenizers.Metaspace):
            step.prepend_scheme = "never"
    return PieceEncoder(encoder.tokenizer, encoder.scheme.model_copy(update={"space": ""}))


@torch.no_grad()
def _fresh(pretrained: Pretrained, spec: ModelSpec, tag_counts: Tensor) -> Network:
    """New heads. The factorised one starts as the language-model head, so it knows words already."""
    network = Network(pretrained.encoder, spec)
    head = network.head
    head.set_priors(tag_counts)
    if isinstance(head, FactorisedHead):
        if (vectors := word_vectors(network, spec)) is not None:
            head.words.weight.copy_(vectors)
        for chooser, sharpness in ((head.replace, _REPLACE_SHARPNESS), (head.append, _APPEND_SHARPNESS)):
            for own, theirs in zip((chooser.dense, chooser.norm), pretrained.word_layers or (), strict=False):
                own.load_state_dict(theirs.state_dict())
            for parameter in chooser.norm.parameters():
                parameter.mul_(sharpness)
    return network
