"""The labelled questions about real documents, by the evaluation set's own scorer."""

import json
import subprocess
import sys

# A few questions below the figures in docs/accuracy.md, since 8-bit arithmetic varies with the processor.
FLOORS = {"top1": 0.84, "top3": 0.91, "direct": 0.60, "says": 0.90, "declined": 0.71, "kind.code": 0.95}


def test_questions_and_chitchat(paigu, shared):
    paigu.run("ingest", shared / "eval/kb")
    with paigu.serving() as server:
        questions = sorted(shared.glob("eval/*.questions.jsonl"))
        command = [sys.executable, "-B", shared / "eval/score.py", "questions", "--url", server.url, *questions]
        figures = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        lines = filter(None, (shared / "data/chitchat/smp2017.txt").read_text("utf-8").splitlines())
        declined = [server.conversation().say(line)["status"] in ("chat", "not_found") for line in lines]
    assert {name: figures[name] for name, floor in FLOORS.items() if figures[name] < floor} == {}
    assert figures["confidently_wrong"] <= 0.05
    assert sum(declined) / len(declined) >= 0.97
