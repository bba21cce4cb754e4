"""Questions about whole manuals, through real Rasa and the actions."""

import pytest

from tests.running import ROOT, Paigu

LOG = "Date,Problem,Action\n" + "".join(
    f"2026-03-{day % 28 + 1:02},HOPPER LID HINGE CRACKED,{'WELDED HINGE' if day % 4 else 'FITTED NEW LID'}\n"
    for day in range(60)
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manuals")
    (folder / "orders.csv").write_text(LOG, "utf-8")
    paigu = Paigu(folder / "home")
    paigu.run("ingest", ROOT / "tests/manuals", folder / "orders.csv")
    with paigu.serving() as running:
        yield running


def opened(chat, question):
    """The answer, or what the first choice opens."""
    reply = chat.say(question)
    return chat.press(reply["buttons"][0]["title"]) if reply["status"] == "clarify" else reply


def marked(reply):
    return [line["text"][span["start"] : span["end"]] for line in reply["lines"] for span in line.get("spans", ())]


def test_a_value_comes_with_its_row_marked_and_its_source(chat):
    reply = chat.say("how much oil does the QL-200 gearbox take")
    assert reply["status"] == "answer"
    assert marked(reply) == ["Gearbox oil capacity | 0.35 litre of ISO VG 220"]
    assert "Source: Vorlin QL-200 labeller.md, line" in reply["text"]


def test_a_procedure_comes_whole_with_its_warning(chat):
    reply = chat.say("how do I change the belt on the QL-200")
    assert [line["text"][:17] for line in reply["lines"] if line["style"] == "warning"] == ["WARNING: Lock out"]
    assert "1. Remove the four screws" in reply["text"]
    assert "14 N·m" in reply["text"]


@pytest.mark.parametrize(
    ("question", "words", "language"),
    [("QL-200的标签传感器怎么清洁", "isopropyl alcohol", "zh"), ("CY-60 water tank volume", "85 升", "en")],
)
def test_either_language_finds_the_other(chat, question, words, language):
    reply = opened(chat, question)
    assert words in reply["text"]
    assert reply["language"] == language


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("0x1A0042", "Splice the web"),
        ("1a0042", "Splice the web"),
        ("F2.04", "35 ms"),
        ("f204", "35 ms"),
        ("243 121 00", "Load a new reel"),
        ("24312100", "Load a new reel"),
        ("TASK 24-30-00-810-801", "check of the rectifier"),
        ("md 36400", "1.5 mm"),
        ("C13", "Seat the bus plug"),
        ("alarm 21612", "cover is opened"),
    ],
)
def test_an_identifier_is_found_as_people_type_it(chat, typed, words):
    reply = opened(chat, typed)
    assert words in reply["text"]
    assert reply["language"] == "en"


@pytest.mark.parametrize("typed", ["C19", "0x1A0043", "alarm 21613"])
def test_the_next_code_is_another(chat, typed):
    assert chat.say(typed)["status"] in ("not_found", "chat")


@pytest.mark.parametrize(("model", "own", "other"), [("QL-200", "0.55", "0.70"), ("ql200a", "0.70", "0.55")])
def test_a_letter_makes_another_model(chat, model, own, other):
    text = opened(chat, f"{model} air pressure")["text"]
    assert own in text
    assert other not in text


def test_a_model_that_no_manual_has_is_not_answered_for_sure(chat):
    assert chat.say("QL-200B air pressure")["status"] != "answer"


def test_scope_holds_is_shown_and_can_be_cleared(chat):
    assert "Searching only: ql-200a" in opened(chat, "QL-200A supply voltage")["text"]
    assert "65 m/min" in opened(chat, "what is the greatest line speed")["text"]
    assert "排水阀" not in chat.say("冬季长期停机怎么排水")["text"]
    reply = chat.press("查全部文档")
    assert "冬季停用" in reply["text"]
    assert "当前只查" not in reply["text"]


def test_naming_other_equipment_changes_the_scope(chat):
    chat.say("QL-200A supply voltage")
    reply = opened(chat, "澄岳冷凝器怎么清洗")
    assert "⚠ 注意：翅片锋利" in reply["text"]
    assert "当前只查：澄岳" in reply["text"]


def test_like_rows_are_one_result_with_a_count(chat):
    reply = opened(chat, "hopper lid hinge cracked")
    assert len(reply["faults"]) == 1
    assert "60 rows say the same" in reply["text"]
    assert "WELDED HINGE" in reply["text"]
    assert "FITTED NEW LID" in reply["text"]


def test_what_no_manual_covers_is_declined(chat):
    assert chat.say("QL-200 wifi password reset")["status"] in ("not_found", "chat")


def test_another_code_is_not_answered_with_the_last_one(chat):
    opened(chat, "QL-200 alarm C13")
    assert "Splice the web" in opened(chat, "1a0042")["text"]


def test_sister_models_are_asked_about_where_neither_was_named(chat):
    assert chat.say("greatest line speed")["status"] == "clarify"


def test_the_scopes_button_may_be_typed(chat):
    chat.say("QL-200A supply voltage")
    assert "Searching only" not in chat.say("search all documents")["text"]
