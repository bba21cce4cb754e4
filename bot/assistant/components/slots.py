"""A CRF for the code, equipment and part slots. Rasa's own CRF extractor trains itself again at every load."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pycrfsuite
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message

from components.gazetteer import habits, segments, shape, terms, words_of
from components.stored import RADIO_INTENT, StoredComponent
from components.tokenizer import tokens_of

_FILE = "slots.crfsuite"
_LISTS = {"part": ("parts",), "equipment": ("machines", "makers")}
_FROM_LISTS = 0.3  # of swapped-in names; the others come from other examples
_OUTSIDE_FROM = 0.65  # above a half, since a name that was never seen looks like no name
_UNMARKED = "ask_manual"  # its examples name equipment without marking it
_WITHOUT_SLOTS = (RADIO_INTENT, "ask_papers", "paste_abstract", _UNMARKED, "out_of_scope")
_SURE = 0.5


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class SlotTagger(StoredComponent, EntityExtractorMixin):
    def fit(self, examples: list[Message], folder: Path) -> None:
        trainer = pycrfsuite.Trainer(params={"c1": 0.02, "c2": 0.2, "max_iterations": 150}, verbose=False)
        examples = [example for example in examples if example.get("intent") != _UNMARKED]
        for example in (*examples, *_with_other_names(examples)):
            trainer.append(_features(example), _tags(example))
        trainer.train(str(folder / _FILE))

    def read(self, folder: Path) -> None:
        self._model = (folder / _FILE).read_bytes()  # the tagger does not copy it
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def process(self, messages: list[Message]) -> list[Message]:
        for message in filter(_may_have_slots, messages):
            spans: list[tuple[str, int, int]] = []
            previous = "O"
            for token, tag in zip(message.get("text_tokens") or (), self._tag(message), strict=True):
                if tag[0] == "I" and previous[2:] == tag[2:]:
                    spans[-1] = (*spans[-1][:2], token.end)
                elif tag != "O":
                    spans.append((tag[2:], token.start, token.end))
                previous = tag
            text = message.get("text")
            entities = [
                {"entity": name, "start": start, "end": end, "value": text[start:end]} for name, start, end in spans
            ]
            message.set("entities", self.add_extractor_name(entities), add_to_output=True)
        return messages

    def _tag(self, message: Message) -> list[str]:
        tagger, features = self._tagger, _features(message)
        inside = [tag for tag in tagger.labels() if tag != "O"]
        return [
            max((tagger.marginal(other, at), other) for other in inside)[1]
            if tag == "O" and tagger.marginal(tag, at) < _OUTSIDE_FROM
            else tag
            for at, tag in enumerate(tagger.tag(features))
        ]


def _may_have_slots(message: Message) -> bool:
    intent = message.get("intent") or {}
    return intent.get("name") not in _WITHOUT_SLOTS or intent["confidence"] < _SURE


def _with_other_names(examples: list[Message]) -> Iterator[Message]:
    """Each example again with its names swapped, so that the tagger learns where names stand, and not just names."""
    chooser, seen, listed = random.Random(0), defaultdict(list), defaultdict(list)
    for entity in (entity for example in examples for entity in example.get("entities") or ()):
        seen[entity["entity"], entity["value"].isascii()].append(entity["value"])
    for slot, kinds in _LISTS.items():
        for term in (term for kind in kinds for term in terms()[kind]):
            listed[slot, term.isascii()].append(term)
    for example in (example for example in examples if example.get("entities")):
        text, entities, done = "", [], 0
        for entity in example.get("entities"):
            kind = entity["entity"], entity["value"].isascii()
            name = chooser.choice(listed[kind] if listed[kind] and chooser.random() < _FROM_LISTS else seen[kind])
            text += example.get("text")[done : entity["start"]] + name
            entities.append({"entity": entity["entity"], "start": len(text) - len(name), "end": len(text)})
            done = entity["end"]
        text += example.get("text")[done:]
        yield Message({"text": text, "text_tokens": tokens_of(text), "entities": entities})


def _tags(example: Message) -> list[str]:
    entities = example.get("entities") or ()
    return [
        next(
            (
                f"{'B' if token.start == e['start'] else 'I'}-{e['entity']}"
                for e in entities
                if e["start"] <= token.start < e["end"]
            ),
            "O",
        )
        for token in example.get("text_tokens")
    ]


def _features(message: Message) -> list[list[str]]:
    words, tokens = words_of(message), message.get("text_tokens") or ()
    kinds = [
        f"{kind}{'^' * (at == 0)}{'$' * (at == length - 1)}" if kind else "-"
        for kind, length in segments(words)
        for at in range(length)
    ]
    columns = [words, kinds, map(shape, words), *([habit.get(word, "-") for word in words] for habit in habits())]
    word, kind, form, ends, within = (["<s>", "<s>", *column, "</s>", "</s>"] for column in columns)
    return [
        [
            *(f"w{step}={word[at + step]}" for step in range(-2, 3)),
            *(f"ww{step}={word[at + step]} {word[at + step + 1]}" for step in range(-2, 2)),
            *(f"k{step}={kind[at + step]}" for step in range(-2, 3)),
            *(f"kk{step}={kind[at + step]} {kind[at + step + 1]}" for step in (-1, 0)),
            *(f"f{step}={form[at + step]}" for step in (-1, 0, 1)),
            *(f"e{step}={ends[at + step]}" for step in (-1, 0, 1)),
            *(f"n{step}={within[at + step]}" for step in (-1, 0, 1)),
            f"ne={within[at]} {ends[at + 1]}",
            f"fff={form[at - 1]} {form[at]} {form[at + 1]}",
            f"kf={kind[at - 1]} {form[at]}",
            f"wf={word[at - 1]} {form[at]}",
            f"fw={form[at]} {word[at + 1]}",
            f"ending={word[at][-3:]}",
            f"joined={at > 2 and tokens[at - 3].end == tokens[at - 2].start} {form[at - 1]} {form[at]}",
            f"capital={message.get('text')[tokens[at - 2].start].isupper()}",
        ]
        for at in range(2, len(words) + 2)
    ]
