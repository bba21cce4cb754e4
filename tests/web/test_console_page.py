"""The console, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import ACCESS_TOKEN, FAULT_TABLE, PHONE, ask, assert_accessible, press

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def link(plant):
    return plant[0].run("console").stdout.strip()


@pytest.fixture
def chat(open_page, plant):
    return open_page(f"{plant[1].url}/#token={ACCESS_TOKEN}")


def go(console, name):
    console.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(console.get_by_role("heading", level=1)).to_have_text(name)


def upload(console, name, text):
    console.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})
    return console.locator(".jobs li").first


def card(console, title):
    return console.get_by_role("article").filter(has=console.locator(".passage", has_text=title))


def ask_afresh(chat, message):
    chat.get_by_role("button", name="新对话").click()
    return ask(chat, message)


def test_upload_correct_and_ask(open_page, plant, link, chat):
    paigu, server = plant
    console = open_page(link)
    go(console, "文档")
    assert "token" not in console.url
    expect(upload(console, "封口机.csv", FAULT_TABLE)).to_contain_text("3 个故障")
    assert_accessible(console)
    expect(ask(chat, "封口机封口不牢")).to_contain_text("加热带老化")

    console.get_by_role("link", name="封口机.csv").click()
    seal = card(console, "封口不牢")
    expect(seal.locator('mark[data-kind="Cause"]')).to_have_text("加热带老化")
    seal.get_by_role("button", name="更正").click()
    seal.get_by_role("textbox", name="原因", exact=True).fill(f"温控器失灵{MARKUP}")
    seal.get_by_label("这个原因的处理").fill("更换温控器")
    assert_accessible(console)
    seal.get_by_role("button", name="保存").click()
    expect(seal.get_by_role("heading")).to_contain_text("已更正")

    answer = ask_afresh(chat, "封口机封口不牢")
    expect(answer.locator(".cause strong")).to_have_text(f"温控器失灵{MARKUP} 已更正")
    expect(answer).to_contain_text("不是原文")
    expect(answer).not_to_contain_text("加热带")
    answer.get_by_role("button", name="来源").click()
    expect(chat.locator(".passage")).to_contain_text("加热带老化")
    expect(chat.locator('mark[data-kind="Cause"]')).to_have_count(0)
    chat.keyboard.press("Escape")
    assert console.locator("main img").count() == chat.locator(".log img").count() == 0

    card(console, "往一边走").get_by_role("button", name="合并").click()
    console.get_by_role("dialog").get_by_role("searchbox").fill("输送带跑偏")
    console.get_by_role("dialog").get_by_role("button", name="输送带跑偏").click()
    expect(card(console, "往一边走")).to_contain_text("已并入")
    expect(card(console, "张紧轮")).to_contain_text("并入的故障")
    expect(ask_afresh(chat, "封口机输送带跑偏").locator(".cause strong")).to_have_text(["张紧轮松动", "托辊磨损"])

    stored = paigu.home / "uploads" / "封口机.csv"
    stored.write_text(FAULT_TABLE.replace("封口机皮带往一边走", "封口机不加热"), "utf-8")
    paigu.run("ingest", stored)
    expect(ask_afresh(chat, "封口机封口不牢")).to_contain_text("更换温控器")
    go(console, "概览")
    console.get_by_role("link", name="1 条更正需要核对").click()
    expect(console.get_by_role("article").first).to_contain_text("已经没有这个故障")
    assert_accessible(console)
    console.get_by_role("button", name="撤销更正").click()
    expect(console.get_by_role("article")).to_have_count(1)
    expect(ask_afresh(chat, "封口机封口不牢")).to_contain_text("加热带老化")

    go(console, "文档")
    console.get_by_role("link", name="封口机.csv").click()
    seal.get_by_role("button", name="剔除").click()
    expect(seal.get_by_role("button", name="恢复")).to_be_visible()
    go(console, "文档")
    job = upload(console, "封口机.csv", FAULT_TABLE)
    console.get_by_role("dialog").get_by_role("button", name="替换").click()
    expect(job).to_contain_text("已替换")
    expect(ask_afresh(chat, "封口机封口不牢")).not_to_contain_text("加热带老化")

    console.get_by_role("button", name="删除 封口机.csv").click()
    console.get_by_role("dialog").get_by_role("button", name="删除").click()
    expect(console.get_by_role("link", name="封口机.csv")).to_have_count(0)
    assert not stored.exists()
    logs = "".join(log.read_text("utf-8") for log in paigu.home.glob("*.log"))
    assert server.url in logs
    assert ACCESS_TOKEN not in logs
    assert link.partition("=")[2] not in logs


def test_signing_in_the_overview_and_the_graph_on_a_phone(open_page, plant, link, chat):
    ask(chat, "报警 Q98765 是什么意思")
    ask_afresh(chat, "飞机发电机无电压输出")
    press(chat, "逐步排查")
    press(chat, "解决了")

    console = open_page(f"{plant[1].url}/console", color_scheme="dark", **PHONE)
    console.get_by_label("管理令牌").fill(ACCESS_TOKEN)
    console.keyboard.press("Enter")
    expect(console.get_by_role("alert")).to_contain_text("不对")
    assert_accessible(console)
    console.get_by_label("管理令牌").fill(link.partition("=")[2])
    console.keyboard.press("Enter")

    expect(console.locator("section", has_text="最常见的原因").get_by_role("listitem").first).to_contain_text(
        "电柜滤网堵塞"
    )
    expect(console.locator("section", has_text="修得最多")).to_contain_text("发电机无电压输出")
    assert_accessible(console)
    unanswered = console.get_by_role("listitem").filter(has_text="Q98765")
    unanswered.get_by_role("button").click()
    expect(unanswered).to_have_count(0)

    go(console, "图谱")
    side = console.locator(".side")
    console.get_by_role("searchbox").fill("励磁绕组断路")
    side.get_by_role("button", name="发电机无电压输出").click()
    side.get_by_role("button", name="设备 飞机").click()
    expect(console.locator(".canvas canvas").first).to_be_visible()
    side.get_by_role("button", name="发电机输出电压过高").click()
    assert_accessible(console)
    side.get_by_role("link", name="对照原文").click()
    expect(console.get_by_role("article")).to_contain_text(["发电机输出电压过高"])
    assert_accessible(console)
