version: "3.1"

intents:
  - describe_fault
  - paste_note
  - ask_cause
  - ask_remedy
  - ask_symptom
  - ask_code
  - ask_manual
  - ask_effect
  - add_detail
  - correct
  - ask_part_faults
  - ask_similar
  - ask_entity
  - ask_count
  - choose
  - ask_more
  - start_guide
  - report_fixed
  - report_not_this
  - skip_step
  - previous_step
  - stop_guide
  - affirm
  - wait
  - control_instruction
  - ask_papers
  - paste_abstract
  - greet
  - thanks
  - goodbye
  - help
  - out_of_scope

entities:
  - code:
      influence_conversation: false
  - equipment:
      influence_conversation: false
  - part:
      influence_conversation: false
  - button:
      influence_conversation: false

slots:
  code:
    type: list
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: code
  equipment:
    type: list
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: equipment
  part:
    type: list
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: part
  button:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: button
  # What the conversation is about; see actions/turn.py.
  context:
    type: text
    influence_conversation: false
    mappings:
      - type: custom

actions:
  - action_atc
  - action_diagnose
  - action_extract_note
  - action_part_faults
  - action_similar
  - action_entity
  - action_count
  - action_choose
  - action_more
  - action_start_guide
  - action_report_fixed
  - action_report_not_this
  - action_skip_step
  - action_previous_step
  - action_stop_guide
  - action_affirm
  - action_papers
  - action_smalltalk

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
