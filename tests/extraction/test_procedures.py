import pytest

from extraction.faults import extract_file
from extraction.procedures import Part, read_steps, references_in
from extraction.records import Branch

pytestmark = pytest.mark.usefixtures("without_model")
TASKS = """\
# Deck crane

## Fault index

| Fault code | Fault description | Go to |
|---|---|---|
| 510 204 00 | Slewing brake drags | Task 51-402 |
| 510 310 00 | Hook lamp is dark | Task 51-403 |

## Task 51-402 Slewing brake drags

### A. Likely causes

- Release coil Y4
- Rectifier U2

### B. Fault isolation

(1) Measure the voltage at coil Y4.

(a) If it is 190 V or more, go to step 3.

(b) If not, go to step 2.

WARNING: The rectifier stays live.

(2) Replace rectifier U2.

(3) Replace coil Y4. If the brake still drags, do task 51-403.

## Task 51-403 Hook lamp is dark

### A. Likely causes

- Fuse F9

### B. Fault isolation

(1) Replace fuse F9.
"""


def read(tmp_path, text, name="manual.md"):
    (tmp_path / name).write_text(text, "utf-8")
    return extract_file(tmp_path / name)


def test_a_task_has_its_title_codes_causes_warnings_and_steps(tmp_path):
    brake, lamp = read(tmp_path, TASKS)
    assert (brake.name, brake.codes, lamp.codes) == (
        "Slewing brake drags",
        ("51-402", "510 204 00"),
        ("51-403", "510 310 00"),
    )
    assert [cause.text for cause in brake.causes] == ["Release coil Y4", "Rectifier U2"]
    assert [(step.label, step.depth) for step in brake.steps] == [
        ("(1)", 0),
        ("(a)", 1),
        ("(b)", 1),
        ("(2)", 0),
        ("(3)", 0),
    ]
    assert brake.steps[1].branches == (Branch("3", 4, "If it is 190 V or more"),)
    assert (brake.steps[2].text, brake.steps[2].condition) == ("If not, go to step 2.", "If not")
    assert (brake.steps[3].warnings, brake.warnings) == (("The rectifier stays live.",), ("The rectifier stays live",))
    assert brake.steps[4].references == brake.references == ("51-403",)
    assert (brake.location.line, brake.location.last_line, lamp.location.line) == (10, 29, 31)


def test_a_remedy_that_branches_is_a_procedure_and_a_plain_list_is_not(tmp_path):
    text = (
        "故障现象：炉温不升\n处理方法：\n1. 测量加热管电阻，若正常则转第3步。\n2. 更换加热管。\n3. 更换固态继电器。\n"
    )
    [branching] = read(tmp_path, text, "a.txt")
    assert (branching.steps[0].branches, branching.remedies) == ((Branch("3", 2, "若正常"),), ())
    [plain] = read(tmp_path, text.replace("，若正常则转第3步", ""), "b.txt")
    assert (plain.steps, len(plain.remedies)) == ((), 3)


def test_the_rows_of_a_chart_are_steps_if_they_lead_to_one_another(tmp_path):
    rows = "Winch does not run,a. Fuse blown,Test the fuse. If it is sound proceed to Step b.\n"
    rows += ",b. Motor burnt out,Replace the motor.\n"
    [fault] = read(tmp_path, f"Trouble,Probable cause,Remedy\n{rows}", "chart.csv")
    assert [cause.text for cause in fault.causes] == ["Fuse blown", "Motor burnt out"]
    assert [(step.label, [branch.step for branch in step.branches]) for step in fault.steps] == [
        ("a.", [1]),
        ("b.", []),
    ]


@pytest.mark.parametrize(
    ("words", "place"), [("step 2", 3), ("step 1.b", 2), ("step 9", None), ("step 2 of task 7-14", None)]
)
def test_a_branch_leads_only_to_a_step_that_is_there(words, place):
    steps = read_steps([Part("", f"1. Open it.\na. Look. Go to {words}.\nb. Close it.\n2. Run it.")])
    assert [branch.step for branch in steps[1].branches] == [place]


def test_references():
    assert references_in("See alarm 2310, or do task 24-21-801. 参见故障E-07。 See 3 above.") == [
        "2310",
        "24-21-801",
        "E-07",
    ]
