version: "3.1"

rules:
  - rule: diagnose
    steps:
      - or:
          - intent: describe_fault
          - intent: ask_cause
          - intent: ask_remedy
          - intent: ask_symptom
          - intent: ask_code
          - intent: ask_manual
          - intent: ask_effect
          - intent: add_detail
          - intent: correct
      - action: action_diagnose

  - rule: extract note
    steps:
      - intent: paste_note
      - action: action_extract_note

  - rule: part faults
    steps:
      - intent: ask_part_faults
      - action: action_part_faults

  - rule: similar
    steps:
      - intent: ask_similar
      - action: action_similar

  - rule: entity
    steps:
      - intent: ask_entity
      - action: action_entity

  - rule: count
    steps:
      - intent: ask_count
      - action: action_count

  - rule: choose
    steps:
      - intent: choose
      - action: action_choose

  - rule: more
    steps:
      - intent: ask_more
      - action: action_more

  - rule: start guide
    steps:
      - intent: start_guide
      - action: action_start_guide

  - rule: report fixed
    steps:
      - intent: report_fixed
      - action: action_report_fixed

  - rule: report not this
    steps:
      - intent: report_not_this
      - action: action_report_not_this

  - rule: skip step
    steps:
      - intent: skip_step
      - action: action_skip_step

  - rule: previous step
    steps:
      - intent: previous_step
      - action: action_previous_step

  - rule: stop guide
    steps:
      - intent: stop_guide
      - action: action_stop_guide

  - rule: affirm
    steps:
      - intent: affirm
      - action: action_affirm

  - rule: smalltalk
    steps:
      - or:
          - intent: greet
          - intent: wait
          - intent: thanks
          - intent: goodbye
          - intent: help
          - intent: out_of_scope
      - action: action_smalltalk
