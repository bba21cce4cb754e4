import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer

from extraction.encoders.catalogue import ENCODER, RERANKER
from extraction.encoders.tuning import Example, Tunable, tune_encoder
from tests.running import ENCODERS, Paigu

QUESTION = "缸盖螺栓扭矩"
TEXTS = ["tighten the cylinder head bolts to 85 n·m", "变频器过压时延长减速时间", "the cat sat 🙂"]


def tuned(model):
    network = Tunable(model)
    network.load(model.adapter)
    return network


def test_the_exported_encoder_agrees_with_torch():
    network = tuned(ENCODER)
    expected = torch.nn.functional.normalize(network([*map(network.tokenizer.single, TEXTS)])).detach().numpy()
    assert (ENCODERS.encode(TEXTS) * expected).sum(axis=1).min() > 0.98


def test_the_exported_reranker_and_its_tokens_agree_with_torch():
    network, reference = tuned(RERANKER), AutoTokenizer.from_pretrained(RERANKER.name, revision=RERANKER.revision)
    pairs = [network.tokenizer.pair(QUESTION, text) for text in TEXTS]
    assert pairs == [reference(QUESTION, text)["input_ids"] for text in TEXTS]
    scores = ENCODERS.rerank(QUESTION, TEXTS)
    assert scores == pytest.approx(network(pairs).detach().numpy(), abs=1)
    assert np.argmax(scores) == 0


def test_tuning_writes_an_adapter_that_changes_the_network(tmp_path):
    examples = [Example(text[:6], text, [other for other in TEXTS if other != text], frozenset(), "") for text in TEXTS]
    tune_encoder(examples, tmp_path / "adapter", lambda *_: None)
    assert all(weights.any() for weights in load_file(tmp_path / "adapter").values() if weights.shape[0] > 384)


def test_without_the_models_a_document_is_kept_and_one_line_says_what_to_do(tmp_path):
    paigu = Paigu(tmp_path / "home", cache=tmp_path / "cache")
    paigu.environment |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}
    (tmp_path / "note.txt").write_text("Grease the hinge monthly.", "utf-8")
    done = paigu.run("ingest", tmp_path / "note.txt", check=False)
    assert done.returncode == 1
    assert "set HF_ENDPOINT" in done.stderr.splitlines()[-1]
    assert paigu.json("documents")[0][0]["passages"] == 1
