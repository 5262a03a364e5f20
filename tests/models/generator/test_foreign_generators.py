import pytest
import torch
import transformers
from tiny import tiny_encoder

from gector_d import Corrector, InputError
from gector_d.models.generator.foreign import load_foreign
from gector_d.models.generator.search import Output

CPU = torch.device("cpu")


@pytest.fixture(scope="module", params=["t5", "bart", "bytes"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param != "bytes":
        return tiny_encoder(request.param, folder)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "vocab_size": 384}
    model = transformers.T5ForConditionalGeneration(transformers.T5Config(decoder_start_token_id=0, **sizes))
    for part in model, transformers.ByT5Tokenizer():  # which the tokenizers library cannot read
        part.save_pretrained(folder)
    return folder


@pytest.mark.parametrize("prompt", ["", "gec: ", "Fix: {source} Thanks"])
def test_the_model_reads_what_its_own_tokenizer_would_give_it(folder, prompt):
    rewriter = load_foreign(folder, {"prompt": prompt}, CPU)
    pieces = rewriter.codec.encode('He said " I do n\'t go " ( twice ) .'.split())
    text = (prompt if "{" in prompt else prompt + "{source}").format(source='He said "I don\'t go" (twice).')
    expected = transformers.AutoTokenizer.from_pretrained(folder)(text)["input_ids"]
    assert rewriter.corrector.layout.prompt("student", pieces) == expected


def test_what_it_writes_becomes_edits(folder, monkeypatch, run):
    pieces = transformers.AutoTokenizer.from_pretrained(folder).encode(
        "She goes to school.", add_special_tokens=False
    )
    output = Output(pieces, [0.9] * (len(pieces) + 1))
    monkeypatch.setattr(
        "gector_d.models.generator.writer.search", lambda _, tasks, beams: [output] * len(tasks)
    )
    result = run("correct", "--model", folder, "--prompt", "gec:", stdin=b"She  go to school.\r\n")
    assert result.out == "She  goes to school.\r\n"


def test_an_untrained_model_leaves_the_text_alone(folder, caplog):
    assert Corrector(str(folder), search={"beams": 2}).correct("She go to the school.").edits == []
    assert "left 1 of 1 sentences unchanged" in caplog.text


def test_bad_settings(folder):
    with pytest.raises(InputError, match="two_pass"):
        Corrector(folder, search={"two_pass": True})
    with pytest.raises(InputError, match="prompt: leaves no room"):
        Corrector(folder, search={"prompt": "word " * 1100})
