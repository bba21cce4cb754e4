"""ask, shell, rasa and doctor."""

import json
import re
import socket
import sys

import pexpect

from extraction.folding import squeeze
from tests.running import ROOT, Paigu


def test_ask_uses_the_running_server(installed, server):
    done = installed.run("ask", "变频器报err16怎么办", "--json")
    assert json.loads(done.stdout)["faults"][0]["source"] == {"file": "inverter.md", "line": 8, "last_line": 8}
    assert "Rasa" not in done.stderr


def test_shell_numbers_its_choices(installed, server):
    printed = installed.run("shell", input="报401\n2\n退出\n变频器报Err16\n").stdout
    assert "[3] 都不是" in printed
    assert printed.count("可能原因与处理") == 1


def test_shell_on_a_terminal_has_colour_and_history(installed, server):
    def start():
        program, *arguments = installed.command("shell")
        environment = installed.environment | {"TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1"}
        terminal = pexpect.spawn(program, arguments, env=environment, encoding="utf-8", timeout=120)
        terminal.expect("排故>")
        return terminal

    for keys in ("变频器报Err16\r", "\x1b[A\r"):  # the up arrow, in a new shell
        with start() as terminal:
            terminal.send(keys)
            terminal.expect(r"\x1b\[1;36m通讯故障")


def test_rasa_validates_its_data(installed):
    assert "No story structure conflicts found" in installed.run("rasa", "data", "validate").stderr


def test_rasa_shell_reaches_the_actions(installed):
    program, *arguments = installed.command("rasa", "shell")
    with pexpect.spawn(program, arguments, env=installed.environment, encoding="utf-8", timeout=300) as terminal:
        terminal.expect("Your input")
        terminal.sendline("变频器报Err16")
        terminal.expect("重新连接通讯线")


def test_held_out_phrasings_and_test_stories(installed, tmp_path):
    installed.run("rasa", "test", "--nlu", ROOT / "bot/assistant/tests/nlu_held_out.yml", "--no-plot", cwd=tmp_path)

    def report(name):
        return json.loads((tmp_path / f"results/{name}_report.json").read_text("utf-8"))

    assert report("intent")["accuracy"] >= 0.95
    assert report("SlotTagger")["micro avg"]["f1-score"] >= 0.89
    assert report("story")["conversation_accuracy"]["accuracy"] == 1


def failure(paigu, *arguments):
    done = paigu.run(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def test_a_taken_port(paigu):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in failure(paigu, "serve", "--port", taken.getsockname()[1])
    assert not paigu.home.exists()


def test_no_python_for_rasa(tmp_path):
    paigu = Paigu(tmp_path / "home", cache=tmp_path / "cache", rasa_python=sys.executable)
    assert "needs Python 3.10" in failure(paigu, "setup")
    [findings] = (json.loads(line) for line in paigu.run("doctor", "--json", check=False).stdout.splitlines())
    assert [finding["check"] for finding in findings if not finding["ok"]] == ["rasa", "encoders"]


def test_a_bad_setting_is_named(tmp_path):
    assert "PAIGU_PIPELINE is not valid" in failure(Paigu(tmp_path, pipeline="best"), "ask", "你好")


def test_doctor_finds_a_sound_installation_sound(installed, server):
    printed = installed.run("doctor").stdout
    assert "SQLite, 3 documents, 19 faults and " in printed
    assert "server:  answering on port" in printed


def test_no_held_out_phrasing_is_trained_on():
    def phrasings(*paths):
        lines = (line for path in paths for line in path.read_text("utf-8").splitlines() if line.startswith("    - "))
        return {squeeze(re.sub(r"\]\(\w+\)", "", line)) for line in lines}

    assistant = ROOT / "bot/assistant"
    assert phrasings(assistant / "tests/nlu_held_out.yml") & phrasings(*assistant.glob("data/nlu/*")) == set()
