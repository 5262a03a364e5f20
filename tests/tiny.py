"""Tiny random-weight models of the real Hugging Face classes, and model folders made from them."""

import string

import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel
from tokenizers.processors import TemplateProcessing

from gector_d.models.tagger.encoders import load_encoder, load_pieces
from gector_d.models.tagger.folder import ModelSpec, Settings
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.vocabulary import Head, Vocabulary

ARCHITECTURES = ("roberta", "bert", "xlnet", "deberta")
WORDS = "the a to is are , . of in".split()

_CHARACTERS = string.ascii_letters + string.digits + string.punctuation
_SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def _unigram(*special):
    pieces = ["▁", *(f"▁{word}" for word in WORDS), *_CHARACTERS]
    return [(piece, 0.0) for piece in special] + [(piece, -1.0) for piece in pieces]


def _numbered(pieces):
    return {piece: number for number, piece in enumerate(pieces)}


def _roberta_tokenizer():
    merges = [("Ġ", letter) for letter in string.ascii_lowercase]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *sorted(ByteLevel.alphabet()), *map("".join, merges), "<mask>"]
    return transformers.RobertaTokenizer(vocab=_numbered(pieces), merges=merges)


def _roberta():
    tokenizer = _roberta_tokenizer()
    config = transformers.RobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=514, **_SIZES)
    return tokenizer, transformers.RobertaForMaskedLM(config)


def _bert():
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *_CHARACTERS, *(f"##{c}" for c in _CHARACTERS)]
    tokenizer = transformers.BertTokenizer(vocab=_numbered(pieces), do_lower_case=False)
    return tokenizer, transformers.BertForMaskedLM(
        transformers.BertConfig(vocab_size=len(tokenizer), **_SIZES)
    )


def _xlnet():
    tokenizer = transformers.XLNetTokenizer(
        vocab=_unigram("<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>")
    )
    config = transformers.XLNetConfig(vocab_size=len(tokenizer), d_model=32, n_layer=2, n_head=2, d_inner=64)
    return tokenizer, transformers.XLNetLMHeadModel(config)


def _deberta():
    tokenizer = transformers.DebertaV2Tokenizer(vocab=_unigram("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"))
    config = transformers.DebertaV2Config(
        vocab_size=len(tokenizer),
        relative_attention=True,
        position_buckets=16,
        pos_att_type=["p2c", "c2p"],
        position_biased_input=False,
        **_SIZES,
    )
    return tokenizer, transformers.DebertaV2ForMaskedLM(config)


def _t5():
    tokenizer = transformers.T5Tokenizer(vocab=_unigram("<pad>", "</s>", "<unk>"), extra_ids=0)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 2, "num_heads": 2}
    config = transformers.T5Config(vocab_size=len(tokenizer) + 3, decoder_start_token_id=0, **sizes)
    return tokenizer, transformers.T5ForConditionalGeneration(config)


def _bart():
    tokenizer = _roberta_tokenizer()
    sides = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    sizes = {f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sides.items()}
    config = transformers.BartConfig(vocab_size=len(tokenizer), d_model=32, init_std=0.2, **sizes)
    return tokenizer, transformers.BartForConditionalGeneration(config)


def _llama():
    tokenizer = _roberta_tokenizer()
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer),
        num_key_value_heads=1,
        initializer_range=0.2,
        **_SIZES | {"hidden_size": 64},
    )
    return tokenizer, transformers.LlamaForCausalLM(config)


def _gpt2():
    tokenizer = _roberta_tokenizer()
    config = transformers.GPT2Config(
        vocab_size=len(tokenizer), n_embd=32, n_layer=1, n_head=2, initializer_range=0.2
    )
    return tokenizer, transformers.GPT2LMHeadModel(config)


_MAKERS = {"roberta": _roberta, "bert": _bert, "xlnet": _xlnet, "deberta": _deberta}
_MAKERS |= {"t5": _t5, "bart": _bart, "llama": _llama, "gpt2": _gpt2}


def tiny_encoder(architecture, folder):
    """Save an encoder, or any other model, and its tokenizer as the hub would serve them."""
    torch.manual_seed(0)
    transformers.logging.disable_progress_bar()
    for part in _MAKERS[architecture]():
        part.save_pretrained(folder)
    return folder


def tiny_model(folder, architecture="roberta", head="factorised"):
    """Write an untrained model folder."""
    name = str(tiny_encoder(architecture, folder.with_name(f"{folder.name}-encoder")))
    pieces = load_pieces(name)
    vocabulary = Vocabulary.of_words(WORDS).shaped_for(Head(head))
    spec = ModelSpec(Settings(head=head, scheme=pieces.scheme), vocabulary, pieces)
    folder.mkdir(exist_ok=True)
    Network(load_encoder(name).encoder, spec).save(folder, spec)
    return folder
