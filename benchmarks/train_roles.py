"""Fit extraction/roles/shipped on the project's own text: python -m benchmarks.train_roles

First prints how well each classifier does on frames and wordings that it was not fitted on.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import yaml
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from benchmarks.role_text import Example, practice_examples
from extraction.faults.labels import LABEL_WORDS, Role
from extraction.models import labels
from extraction.models.formats import read_corpus
from extraction.roles import NO_LABEL, SHIPPED, Kind
from extraction.roles.classifier import Classifier, features

TEXT = Path(__file__).with_name("roles")
_MAKING = yaml.safe_load((TEXT / "labels.yml").read_text("utf-8"))
_FILLINGS = 22  # of each frame
_OF_SPAN = {labels.SYMPTOM: Kind.TROUBLE, labels.CAUSE: Kind.CAUSE, labels.REMEDY: Kind.ACTION}
_OF_SPAN |= {labels.CLEARED: Kind.THING, labels.CODE: Kind.CODE}
_SLOT = re.compile(r"\{(\w+)\}")


def content_examples(random: Random) -> list[Example]:
    examples = [example for path in sorted(TEXT.glob("*.txt")) for example in _written(path, random)]
    examples += [*_of_stories(random), *_of_shapes(random), *practice_examples()]
    return list(dict.fromkeys(examples))


def _written(path: Path, random: Random) -> Iterator[Example]:
    sections: defaultdict[str, list[str]] = defaultdict(list)
    name = ""
    for line in path.read_text("utf-8").splitlines():
        if opening := re.fullmatch(r"\[(\$?\w+)\]", line):
            name = opening[1]
        elif line and not line.startswith("#"):
            sections[name] += line.split(" | ")
    for kind in Kind:
        for frame in sections[kind]:
            for _ in range(_FILLINGS if _SLOT.search(frame) else 1):
                yield Example(_SLOT.sub(lambda slot: random.choice(sections[f"${slot[1]}"]), frame), kind, frame)


def _of_stories(random: Random) -> Iterator[Example]:
    for story in read_corpus([labels.SHIPPED_CORPUS]):
        for span in story.entities:
            if span.label in _OF_SPAN and (story.text.isascii() or random.random() < 0.4):
                yield Example(story.text[span.start : span.end], _OF_SPAN[span.label], story.text)
        if described := re.search(f"{labels.CASE_HEADINGS[0]}([^。]+)", story.text):
            yield Example(described[1], Kind.TROUBLE, story.text)
        told = [line for line in re.split(r"(?<=。)|(?<=\. )", story.text.rpartition("\n")[2])[1:] if len(line) > 30]
        yield from (Example(line, Kind.STORY, story.text) for line in random.sample(told, min(len(told), 1)))


def _of_shapes(random: Random) -> Iterator[Example]:
    signs = {"9": "0123456789", "A": "ACDEFHLOPSU", "a": "bcdfhnortu", "F": "0123456789ABCDEF"}
    for kind, shapes in _MAKING["shapes"].items():
        for shape, _ in product(shapes, range(_FILLINGS)):
            plain, unit = (shape, "") if kind == Kind.CODE else re.findall(r"^([^ ]*)(.*)$", shape)[0]
            yield Example("".join(random.choice(signs.get(sign, sign)) for sign in plain) + unit, kind, shape)


def wording_examples(content: Sequence[Example], random: Random) -> list[Example]:
    """The listed words, alone, qualified and in pairs; and text that is no label."""
    words, making = LABEL_WORDS["roles"], _MAKING
    things = [example.text for example in content if example.label == Kind.THING and len(example.text) < 12]

    def alike(word: str, others: Sequence[str]) -> str:
        return random.choice([other for other in others if other.isascii() == word.isascii()])

    examples = []
    for role, word in ((name, each) for name in words for each in words[name] if len(each.encode()) > 1):
        gap = " " * word.isascii()
        texts = [word, word, *(alike(word, others) + gap + word for others in (LABEL_WORDS["qualifiers"], things))]
        texts.append(alike(word, making["frames"]).format(word))
        examples += [Example(text, role, word) for text in texts]
    for first, second, role in making["pairs"]:
        for word in random.choices(words[first], k=40):
            examples.append(Example(word + alike(word, making["joints"]) + alike(word, words[second]), role, word))
    listed = {word for role in words for word in words[role]}
    short = [each for each in content if len(each.text) < 40 and each.text.lower() not in listed]
    return examples + [each._replace(label=NO_LABEL) for each in random.sample(short, len(examples))]


def fit(examples: Sequence[Example], classes: Sequence[str], looseness: float) -> Classifier:
    found = [features(example.text) for example in examples]
    counts = Counter(key for each in found for key in each)
    rows = {key: row for row, key in enumerate(sorted(key for key, count in counts.items() if count > 1))}
    at, row, weight = zip(
        *((at, rows[key], weight) for at, each in enumerate(found) for key, weight in each.items() if key in rows),
        strict=True,
    )
    sizes = Counter(example.label for example in examples)
    model = LogisticRegression(C=looseness, max_iter=300, tol=1e-3).fit(
        csr_matrix((weight, (at, row))),
        [classes.index(example.label) for example in examples],
        [(len(examples) / len(classes) / sizes[example.label]) ** 0.4 for example in examples],
    )
    return Classifier(list(classes), rows, np.vstack([model.coef_.T, model.intercept_]).astype(np.float32), {})


def confusion(name: str, examples: Sequence[Example], classes: Sequence[str], looseness: float) -> np.ndarray:
    """For each class, the mean chances that a classifier gives to examples of it whose family it never saw."""
    held = [crc32(example.family.encode()) % 5 == 0 for example in examples]
    model = fit([each for each, is_held in zip(examples, held, strict=True) if not is_held], classes, looseness)
    tests = [each for each, is_held in zip(examples, held, strict=True) if is_held]
    chances = np.array([model.chances(example.text) for example in tests])
    truth = np.array([classes.index(example.label) for example in tests])
    print(f"{name}: {len(examples)} examples; {np.mean(chances.argmax(1) == truth):.3f} right of {len(tests)} held out")
    return np.array([chances[truth == at].sum(0) / max(sum(truth == at), 1) for at in range(len(classes))])


def main() -> None:
    random, kinds, roles = Random(0), list(Kind), [*Role, NO_LABEL]
    examples = content_examples(random)
    content = [example for example in examples if example.label in kinds]
    confused = confusion("content", content, kinds, 3)
    model = fit(content, kinds, 3)
    for role, shares in _MAKING["filed"].items():
        profile = np.array([shares.get(kind, 0) for kind in kinds]) @ confused
        model.profiles[role] = (profile / profile.sum() + 0.008).round(4).tolist()
    model.save(SHIPPED / "content.safetensors")
    wordings = wording_examples(content, random) + [example for example in examples if example.label not in kinds]
    confusion("wording", wordings, roles, 10)
    fit(wordings, roles, 10).save(SHIPPED / "wording.safetensors")


if __name__ == "__main__":
    main()
