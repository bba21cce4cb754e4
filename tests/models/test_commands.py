import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import models
from extraction.errors import PaiguError
from extraction.faults.narrative import Case
from extraction.faults.prose import read_cases
from extraction.models.formats import read_corpus
from extraction.models.formats.brat import write_brat
from extraction.models.labels import SHIPPED_MODEL
from extraction.models.recipes import ARCHITECTURES

app = typer.Typer()
for name in ("train", "evaluate", "predict"):
    app.add_typer(getattr(models, name), name=name)


def paigu(verb, *arguments):
    return CliRunner().invoke(app, [verb, "extractor", *map(str, arguments)], catch_exceptions=False)


def test_a_plant_trains_scores_exports_and_uses_its_model(stories, small, tmp_path, monkeypatch):
    monkeypatch.setitem(ARCHITECTURES, "bert", small("bert"))
    labelled, model, note = tmp_path / "labelled", tmp_path / "model", tmp_path / "note.txt"
    write_brat({str(number): story for number, story in enumerate(stories)}, labelled)
    trained = paigu("train", labelled, "--out", model, "--epochs", 6)
    assert "development F1" in trained.stderr
    assert "fixed_by" in trained.stdout

    figures = json.loads(paigu("evaluate", model, labelled, "--json").stdout)
    assert min(figures["entity_f1"], figures["relation_f1"], figures["entity_types"]["cause"]["recall"]) > 0.9

    note.write_text(stories[0].text, "gb18030")
    paigu("predict", note, "--out", tmp_path / "found", "--model", model)
    assert read_corpus([tmp_path / "found"]) == stories[:1]

    # Where so small a model ends its last span varies with the processor.
    [reading] = read_cases([Case(story="刀库完好。油泵卡死，更换油泵。拆开护罩，风扇烧毁，更换风扇。")], model)
    assert {cause.text: [remedy[:3] for remedy in cause.remedies] for cause in reading.causes} == {
        "油泵卡死": ["更换油"],
        "风扇烧毁": ["更换风"],
    }


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--arch", "gpt"], "choose from bert, compact"),
        (["--arch", "bilstm", "--tuned-layers", "1"], "has 0 BERT layers"),
        ([], "cannot read absent.jsonl"),
    ],
)
def test_bad_options(arguments, complaint, tmp_path):
    with pytest.raises(PaiguError, match=complaint):
        paigu("train", "absent.jsonl", "--out", tmp_path, *arguments)


def test_missing_and_damaged_models(tmp_path):
    with pytest.raises(PaiguError, match="holds no extractor"):
        read_cases([Case(story="主轴")], tmp_path)
    shutil.copytree(SHIPPED_MODEL, tmp_path, dirs_exist_ok=True)
    (tmp_path / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(PaiguError, match="damaged"):
        read_cases([Case(story="主轴")], tmp_path)


def test_torch_is_imported_only_when_needed():
    code = "import sys, bot.cli.models, extraction.faults.prose as p; p.read_cases([]); print(*sys.modules)"
    root = Path(__file__).parents[2]
    assert "torch" not in subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
