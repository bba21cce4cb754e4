import json
import subprocess
import sys

import pytest

from kb.library.store import add_papers

ABSTRACT = (
    "针对机动目标跟踪中单一模型误差较大的问题，本文提出一种改进的交互多模型算法，"
    "并行运行多个卡尔曼滤波器。仿真结果表明，航迹精度明显提高。"
)


def test_the_commands(paigu, tmp_path):
    export = tmp_path / "papers.jsonl"
    lines = [{"title": "海杂波建模"}, {"year": 2020}, {"title": "海杂波建模", "year": 2021}, {"title": "天线校准"}]
    export.write_text("\n".join(map(json.dumps, lines)))
    done = paigu.run("library", "add", export, tmp_path / "missing.ris", "--category", "雷达", "--json", check=False)
    assert (done.returncode, json.loads(done.stdout)) == (1, {"added": 2, "merged": 1, "skipped": 1})
    assert "papers.jsonl: skipped line 2" in done.stderr
    assert "missing.ris: it cannot be read" in done.stderr
    [found] = paigu.json("library", "search", "杂波")
    assert [found["papers"][0][field] for field in ("title", "year", "category")] == ["海杂波建模", 2021, "雷达"]
    paigu.run("library", "remove", "海杂波建模")
    assert [paper["title"] for paper in paigu.json("library", "list")] == ["天线校准"]


def test_a_query_loads_no_heavy_library_and_an_empty_library_loads_nothing(library, three_fields, tmp_path):
    def loaded():
        script = (
            "import sys, pathlib; from kb.graph import open_store; from kb.library import Library;"
            "from tests.running import ENCODERS; home = pathlib.Path(sys.argv[1]);"
            "library = Library(open_store(home), home / 'library', ENCODERS.untuned());"
            "library.warm_up(); library.recommend('激光', 3); print(*sys.modules)"
        )
        modules = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
        return {"onnxruntime", "jieba", "torch", "sklearn", "scipy"} & set(modules)

    assert loaded() == set()
    with library.changing() as store:
        add_papers(store, three_fields)
    library.encode()
    assert loaded() == {"onnxruntime", "jieba"}


def test_the_api(demo_server):
    status, reply = demo_server.call("/api/papers", {"text": "脉冲压缩", "limit": 3})
    assert status == 200
    assert ["脉冲压缩" in paper["shared"] for paper in reply["papers"]] == [True] * 3
    assert {"title", "abstract", "category", "score"} <= reply["papers"][0].keys()


@pytest.mark.parametrize("body", [{}, {"text": " "}, {"text": "雷达", "limit": 0}, {"text": "雷" * 10_001}])
def test_the_api_refuses(demo_server, body):
    status, reply = demo_server.call("/api/papers", json.dumps(body, ensure_ascii=False).encode())
    assert status == 400
    assert reply["error"]


def test_a_conversation_about_papers(demo_server):
    chat = demo_server.conversation()
    listed = chat.say("推荐几篇关于脉冲压缩的文献")
    assert "共同用词：脉冲压缩" in listed["text"]
    assert "不是真实文献" in listed["text"]
    second = listed["buttons"][1]["title"]
    similar = chat.say("和第二篇类似的")
    assert second in similar["text"].splitlines()[0]
    assert second not in [button["title"] for button in similar["buttons"]]
    assert chat.say("第一个")["text"].startswith(similar["buttons"][0]["title"])
    assert chat.press("类似文献")["status"] == "answer"
    assert chat.say("推荐几篇关于红烧肉的文献")["status"] == "not_found"
    assert chat.say("伺服电机过热怎么办")["faults"]


def test_more_papers(demo_server):
    chat = demo_server.conversation()
    first = {button["id"] for button in chat.say("有没有关于雷达的论文")["buttons"][:5]}
    second = {button["id"] for button in chat.say("还有吗")["buttons"]}
    assert second
    assert not first & second


def test_a_pasted_abstract(demo_server):
    assert "交互多模型" in demo_server.conversation().say(ABSTRACT)["buttons"][0]["title"]


def test_in_english(demo_server):
    chat = demo_server.conversation()
    assert "Shared terms: pulse compression" in chat.say("recommend papers on pulse compression")["text"]
    assert chat.say("more like the first one")["text"].startswith("Papers like")
    assert "合成孔径" in chat.say("recommend papers on synthetic aperture radar imaging")["buttons"][0]["title"]


def test_related_reading_is_offered_only_when_related(demo_server):
    chat = demo_server.conversation()
    assert "相关文献" in chat.say("DM200 报 E-06")["text"]
    assert "天线座" in chat.press("电机过热的原因")["text"]
    unrelated = demo_server.conversation().say("DM200 报 E-01")
    assert unrelated["status"] == "answer"
    assert "相关文献" not in unrelated["text"]
