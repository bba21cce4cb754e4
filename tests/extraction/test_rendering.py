"""Fault content, rendered into a random layout, labels and format, is read back whole and unchanged."""

import csv
import html
import io
from random import Random
from typing import NamedTuple

import docx
import pytest
from xlsxwriter import Workbook

from extraction.faults import extract_file

pytestmark = pytest.mark.usefixtures("without_model")
VALUES = ["−5 mm", "20±5 N·m", "3*2.5+1*1.5", "10⁶", "≥0.80 MPa", "-12.5 V", "85%", "1/4", "2.10 A", "4~20 mA"]
CONTENT = {
    "en": {
        "names": [
            "Winch motor overheats",
            "Feed pump does not start",
            "Spindle vibrates",
            "Oven temperature too low",
            "Encoder signal lost",
            "Ram creeps down",
        ],
        "causes": [
            "The gap is wider than {}",
            "Bearing worn beyond {}",
            "Supply cable damaged",
            "Relief valve set below {}",
            "Blocked strainer",
        ],
        "remedies": [
            "Set the gap to {}",
            "Replace the bearing",
            "Adjust the valve to {}",
            "Clean the strainer",
            "Tighten the clamp to {}",
        ],
        # The last wordings of each kind are in no word list.
        "labels": [
            ["Code", "Alarm no."],
            ["Symptom", "Fault", "Trouble observed"],
            ["Cause", "PROBABLE CAUSES", "Underlying reasons"],
            ["Remedy", "Corrective action", "Way out"],
        ],
        "filler": "This chapter lists the messages of the controller.",
        "title": "Troubleshooting",
    },
    "zh": {
        "names": ["卷扬电机过热", "给水泵不启动", "主轴振动大", "炉温过低", "编码器信号丢失", "滑块自行下滑"],
        "causes": ["间隙超过{}", "轴承磨损达{}", "电源线破损", "溢流阀设定低于{}", "滤网堵塞"],
        "remedies": ["将间隙调至{}", "更换轴承", "调整溢流阀至{}", "清洗滤网", "紧固压板至{}"],
        "labels": [
            ["代码", "报警号"],
            ["故障现象", "故障名称", "异常表象"],
            ["可能原因", "原因分析", "问题根源"],
            ["处理方法", "对策", "补救手段"],
        ],
        "filler": "本章列出控制器的提示。",
        "title": "故障诊断",
    },
}
CODES = ["E{:02}", "F2.{:02}", "0x1A{:04}", "A-{}", "ALM-120{:02}", "31 204 {:02}", "5012[{}]", "74{:02}"]
MARKERS = ["{n}. ", "({n}) ", "{n}) ", "- ", "{letter}. "]


class Fault(NamedTuple):
    code: str
    name: str
    causes: list[str]
    remedies: list[str]


def invent(random, words):
    def some(kind):
        return [text.format(random.choice(VALUES)) for text in random.sample(words[kind], random.randint(1, 3))]

    shape = random.choice(CODES)
    names = random.sample(words["names"], random.randint(4, 6))
    return [
        Fault(shape.format(number), name, some("causes"), some("remedies")) for number, name in enumerate(names, 11)
    ]


def items(texts, marker):
    return [marker.format(n=n, letter="abc"[n - 1]) + text for n, text in enumerate(texts, 1)]


def as_table(random, faults, labels, marker):
    order = [0, 1, *random.sample([2, 3], 2)]
    rows = [
        labels,
        *((f.code, f.name, "\n".join(items(f.causes, marker)), "\n".join(items(f.remedies, marker))) for f in faults),
    ]
    return [[[row[at] for at in order] for row in rows]]


def as_entries(random, faults, labels, marker):
    """Headings are tuples."""
    form, is_headed = random.choice(["{}:", "{}：", "【{}】"]), random.random() < 0.5
    blocks = []
    for fault in faults:
        title = f"{fault.code} {fault.name}"
        blocks.append((2, title) if is_headed else title)
        for label, texts in zip(labels[2:], (fault.causes, fault.remedies), strict=True):
            blocks += [form.format(label), *items(texts, marker)] if texts[1:] else [f"{form.format(label)} {texts[0]}"]
    return blocks


def save_text(path, blocks):
    def written(block):
        if isinstance(block, list):
            rows = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in block]
            return "\n".join([rows[0], "|---|---|---|---|", *rows[1:]])
        return f"{'#' * block[0]} {block[1]}" if isinstance(block, tuple) else block

    path.write_text("\n\n".join(map(written, blocks)), "utf-8")


def save_html(path, blocks):
    def written(block):
        if isinstance(block, list):
            rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row).replace("\n", "<br>") for row in block)
            return "<table><tr>" + "</tr><tr>".join(rows) + "</tr></table>"
        tag, text = (f"h{block[0]}", block[1]) if isinstance(block, tuple) else ("p", block)
        return f"<{tag}>{html.escape(text)}</{tag}>"

    path.write_text('<meta charset="utf-8">' + "".join(map(written, blocks)), "utf-8")


def save_word(path, blocks):
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            for row, texts in zip(document.add_table(len(block), 4).rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif isinstance(block, tuple):
            document.add_heading(block[1], block[0])
        else:
            document.add_paragraph(block)
    document.save(path)


def save_csv(path, blocks):
    csv.writer(text := io.StringIO()).writerows(blocks[-1])
    path.write_text(text.getvalue(), "utf-8", newline="")


def save_workbook(path, blocks):
    with Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(blocks[-1]):
            sheet.write_row(number, 0, row)


SAVERS = {
    "md": save_text,
    "txt": save_text,
    "csv": save_csv,
    "html": save_html,
    "docx": save_word,
    "xlsx": save_workbook,
}
# The last three are read in a process of their own, which takes longer.
CASES = [(suffix, seed) for place, suffix in enumerate(SAVERS) for seed in range(40 if place < 3 else 4)]


@pytest.mark.parametrize(("suffix", "seed"), CASES)
def test_read_back_whole(tmp_path, suffix, seed):
    random = Random(f"{suffix}{seed}")
    words = CONTENT[random.choice(["en", "zh"])]
    faults, labels = invent(random, words), [random.choice(wordings) for wordings in words["labels"]]
    layout = (
        as_table
        if suffix in ("csv", "xlsx")
        else as_entries
        if suffix == "txt"
        else random.choice([as_table, as_entries])
    )
    path = tmp_path / f"manual.{suffix}"
    SAVERS[suffix](
        path, [(1, words["title"]), words["filler"], *layout(random, faults, labels, random.choice(MARKERS))]
    )
    found = [
        Fault(" ".join(record.codes), record.name, [cause.text for cause in record.causes], sorted(record.all_remedies))
        for record in extract_file(path)
    ]
    assert found == [fault._replace(remedies=sorted(fault.remedies)) for fault in faults]
