separator: "; "
labelled: "{label}: {text}"
bracketed: "{text} ({aside})"
source: "Source: {place}"
place: "{file}, line {line}"
place_page: "{file}, page {page}"
place_heading: "{file}, “{part}”"
place_row: "{file}, “{part}”, row {row}"
demo: Illustrative demo data, not for real maintenance.

Fault: Fault
Symptom: Symptom
Cause: Cause
Check: Check
Remedy: Fix
Effect: Effect
Warning: Warning
Part: Part
Equipment: Equipment
Code: Code
Document: Document

causes_and_remedies: "Possible causes and fixes:"
causes: "Possible causes:"
remedies: "Fixes:"
other_remedies: "Other fixes:"
confirmed: "confirmed {count}×"
no_cause: The documents give no cause.
no_remedy: The documents have this fault, but record no remedy.
no_symptom: The documents record no further symptom.
no_effect: The documents record no effect.
original: "The source says:"
read_from_start: From the start
read_on: Read on
repeats: "{count} rows say the same."
scope: "Searching only: {equipment}"
unscope: Search all documents
unscoped: I will search all the documents from now on.
corrected: An administrator corrected this record, so it differs from the source.
corrected_words: "Corrected by an administrator, not quoted: {words}"
merged_source: "Merged from: {place}"
also_possible: "It could also be:"
leads_to: "In the documents, that leads to:"

which_fault: Several places could fit. Which is it?
is_it_here: I am not sure. Is it this passage?
which_equipment: Which equipment is it?
which_position: Which axis or joint is it?
is_it_this: I am not sure. Is it this fault?
which_other: Could it be one of these?
position: "Axis {position}"
none_of_these: None of these
not_covered: The documents do not cover this, and I will not guess. Try adding the model, an alarm code or more detail.
unknown_code: "The documents have no code {code}{equipment}. Check the code and the model."
of_that_equipment: " for that equipment"
not_understood: I did not understand what is wrong. Give the equipment and a symptom or code, such as "spindle does not start".
need_symptom: What is it doing, or which code does it show?
nearest: "The nearest places, which may not apply:"
empty: No documents have been added yet. Run paigu ingest FILE_OR_FOLDER first.
no_subject: Tell me which fault first.
no_such_choice: There is no such choice. Choose again, or describe the fault.
expired: That choice has expired. Please ask again.
that_is_all: That is all that this record says.
nothing_more: The documents offer nothing more.
none_noted: Noted as unanswered. Try adding the model or more detail.

show_guide: Guide me
show_similar: Similar faults
show_more: More
fixed: That fixed it
not_this: Not this
skip: Skip
step: "Step {number} of {total}: {cause}"
step_without_cause: do as the document says
cases: "{count} records"
of_fault: "Fault: {title}"
did_it_fix: 'To be sure: did dealing with "{cause}" fix it?'
guide_fixed: "Good. I have noted the cause, and will rank it higher from now on: {cause}."
guide_failed: That was every cause in the documents. Contact the maker or a senior technician.
guide_skipped: "That was every cause in the documents. These were skipped, so they are not ruled out:"
guide_impossible: The documents record no cause or remedy for this fault, so I cannot guide you.
guide_stopped: All right, we stop here.
guide_waits: No hurry. Tell me the result when you have checked this step.
no_guide: No guided troubleshooting is under way.
glad: Glad it is fixed.
acknowledged: All right.
wait: No hurry.

note_read: "From this note I read:"
note_cleared: Ruled out
note_not_kept: This was not stored. For me to answer from it later, save it as a file and ingest that.
note_wanted: 'Put the note in the same message, such as "extract: pump leaking, found the seal worn, replaced it".'
note_empty: I found no symptom, cause or remedy in that text.

listing: "Matching faults, {count} in all:"
count_of: 'Faults of "{subject}": {count}.'
similar: 'Faults that share a cause or remedy with "{title}":'
shares: "Shared: {shared}"
no_similar: 'No other fault shares a cause or remedy with "{title}".'
counts: "The knowledge base has {documents} documents and {faults} faults."
aliases: Also written
entities: Entities
relations: Relations
entity: '{kind} "{text}", in {count} of the faults:'

atc_instruction: Control instruction
atc_readback: Read-back
atc_correct: "The read-back is correct: every item that I found agrees with the instruction."
atc_wrong: "The read-back is wrong:"
atc_differs: "{label}: {given} was given, {heard} was read back"
atc_missing: "{label}: {given} was not read back"
atc_added: "{label}: {heard} was not given"
atc_negated: "do not {verb}"
atc_separator: ", "
atc_nothing: I found no control instruction there. Send one in Chinese, such as 南方3752，跑道36R外等待.
atc_no_instruction: Send the control instruction first, and then its read-back.
atc_invitation: 'To check a read-back, send "read-back: …" next.'
atc_caution: For training and review only, never for live control.
atc_callsign: Callsign
atc_action: Action
atc_facing: Facing
atc_heading: Heading
atc_stand: Stand
atc_taxiway: Taxiway
atc_holding_point: Holding point
atc_runway: Runway
atc_altitude: Altitude
atc_frequency: Frequency
atc_squawk: Squawk
atc_qnh: QNH
atc_speed: Speed
atc_waypoint: Waypoint

papers_about: "Papers on “{topic}”:"
papers_like: "Papers like “{title}”:"
papers_like_text: "Papers close to that text:"
papers_further: "More papers:"
paper_shares: "Shared terms: {terms}"
paper_illustrative: illustrative
paper_keywords: "Keywords: {keywords}"
et_al: "{authors} et al."
show_like_paper: Similar papers
related_reading: "Related reading:"
no_library: The library is empty. Run paigu library add FILE first.
no_papers: The library has no paper on that. Try other words, or fewer.
no_more_papers: The library has no more papers on that.
which_topic: On what subject? Say “recommend papers on pulse compression”, or paste an abstract.
which_paper: Which paper? Say “more like the second paper”.
demo_papers: Entries marked illustrative are demo data, not real papers.

greet: Hello, I am Paigu. Describe the fault, or give me an alarm code.
thanks: You are welcome.
goodbye: Goodbye. Work safely.
out_of_scope: I cannot help with that. I only answer questions about equipment, from the documents that I have.
help: |-
  I answer from your manuals and repair records, and always cite them. Try:
  A symptom or code: spindle does not start; what does alarm 401 mean
  How to, or a value: how do I change the filter; what is the rated current
  Then: what causes it; the second one; no, it is a Siemens; walk me through it
  Browsing: faults of the spindle; what does a blocked filter lead to; similar faults; how many faults
  A control instruction, in Chinese, and then its read-back: 南方3752，跑道36R外等待
  Literature: recommend papers on pulse compression; more like the second paper; or paste an abstract

shortened: This answer is too long for one message.
show_rest: Show the rest
not_yours: Those buttons are for the person who asked. Mention me with your own question.
members_only: I only answer members of the workspace that installed me.
text_only: I cannot read pictures or files here. Type the alarm code, or describe the fault.
slow_down: "That is more than {count} messages in a minute. Wait a minute, then ask again."

too_long: "The message is longer than {count} characters. Please shorten it."
starting: The assistant is starting. Please retry in a few seconds.
restarting: The assistant stopped unexpectedly and is restarting. Please retry shortly.
failed: Something went wrong with that message. Please retry.
store_failed: "The knowledge base cannot be used just now. Please retry shortly. ({reason})"
busy: Too many questions at once. Please retry shortly.
