# How labels are made out of the words in extraction/words/labels.yml, and what is filed under them.

frames: ["{}s", "{} (s)", "{} of the alarm", "{} for this problem", "{} 1", "{} details", "{} list", "the following {} apply",
         "typical {}", "{} (if known)", "main {}", "original {}", "{}如下", "{}（参考）", "{}一览", "现场{}", "具体{}", "{}记录", "初步{}", "相应的{}"]
joints: [" and ", " / ", "/", " & ", ", ", " or ", " ", 及, 与, 和, ／, 、, 或]
# Two labels joined, and the role of the whole.
pairs:
  - [cause, remedy, explanation]
  - [cause, remedy, explanation]
  - [cause, remedy, explanation]
  - [description, remedy, explanation]
  - [cause, check, cause]
  - [cause, description, cause]
  - [description, cause, cause]
  - [check, remedy, remedy]
  - [check, remedy, remedy]
  - [remedy, outcome, remedy]
  - [remedy, note, remedy]
  - [symptom, cause, symptom]
  - [name, symptom, symptom]
  - [symptom, symptom, symptom]
  - [name, description, name]
  - [code, name, code]
  - [equipment, part, equipment]

# What stands under each role, in shares of each kind of text.
filed:
  ignored: {value: 6, thing: 6, code: 2, prose: 2, action: 0.2, effect: 0.5, worked: 1}
  event: {value: 8, code: 2}
  catalogue: {value: 5, thing: 4, code: 2, prose: 2}
  outcome: {worked: 7, failed: 3}
  note: {prose: 5, action: 2, warning: 1, thing: 2, value: 1, code: 1}
  narrative: {story: 7, action: 1, cause: 1, check: 1}
  explanation: {cause: 4, action: 4, check: 2, prose: 1, trouble: 1}
  cause: {cause: 12, trouble: 2, thing: 1.5, check: 0.7, story: 0.5, prose: 0.5}
  remedy: {action: 12, check: 5, cause: 0.7, story: 0.5, prose: 0.5}
  procedure: {action: 6, check: 5, prose: 2, trouble: 1}
  effect: {effect: 8, trouble: 3}
  symptom: {trouble: 12, cause: 1, story: 1, prose: 0.5}
  code: {code: 12, value: 2, trouble: 1}
  check: {check: 10, action: 1, thing: 1}
  warning: {warning: 10, action: 2, prose: 1}
  part: {thing: 10}
  equipment: {thing: 7, code: 2, value: 1}
  name: {trouble: 12, thing: 1.5, cause: 1}
  description: {trouble: 4, cause: 4, prose: 3, thing: 1, action: 0.5}
  similar: {trouble: 5, story: 2}

# 9 stands for a digit, A and a for a letter, and F for a hexadecimal digit. A value's unit is left as it is.
shapes:
  code: ["A9", "A99", "A999", "A9999", "A99999", "A-9", "A-99", "A-999", "A.99", "A9.99", "AA99", "AA-99", "AA.99", "AA999",
    "AAA99", "AAA-99999", "Aaa99", "Aa.99", "Aa 99", "0xFF", "0xFFFF", "0xFFFFFF", "FFFFH", "999", "9999", "99999", "999999",
    "099", "0999", "999 999 99", "9999[9]", "A99-A99", "AA", "AAA", "AAA9", "aA", "aAA", "AaA", "AaA9", "A.AA9", "Bit9",
    "bit99", "A99 / A99", "99-99-99", "AAA 999", "A9A", "A9-99"]
  value: ["9", "99", "9.9", "99.99", "999.9", "9999.99", "2029-09-19", "2029/9/9", "19/9/2029", "2029-09-19 19:09",
    "2029年9月9日", "9月9日", "99 mm", "999 V", "9.9 A", "99 kg", "99 Nm", "9.9 MPa", "99%",
    "999 rpm", "9-99", "0~999", "0 to 99 Hz", "9.9 s", "99 °C", "9小时", "99分钟", "-", "/",
    "9 x 99", "AA2029099999", "99999999", "±9", "<99"]
