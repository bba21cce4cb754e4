"""The literature recommender: its quality beside the fusion model and that model's baselines, and its speed.

python -m benchmarks.library quality ABSTRACTS [--split dev]
python -m benchmarks.library languages ABSTRACTS
python -m benchmarks.library speed ABSTRACTS [--papers 100000]

ABSTRACTS is a folder of train.jsonl, dev.jsonl and test.jsonl. The library is train.jsonl.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import torch
import yaml
from msgspec.structs import replace
from torch import Tensor

from bot.home import DEMO_LIBRARY
from bot.settings import load_settings
from extraction.encoders import Encoders
from extraction.literature.exports import read_export
from extraction.literature.records import Paper
from kb.graph import open_store
from kb.library import Library
from kb.library.fusion.features import TFIDF_SIZE
from kb.library.fusion.network import ATTENDED_SIZE, Attention
from kb.library.fusion.training import fit, inputs, train_fusion
from kb.library.space import Floats, unit
from kb.library.store import add_papers
from kb.library.words import content_words

CUTS = (10, 30, 50)
SUBJECTS = Path(__file__).parent / "library-subjects.yml"


class Remembering(Encoders):
    """Every method is asked the same queries."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._known: dict[str, Floats] = {}

    def encode(self, texts: Sequence[str]) -> Floats:
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, super().encode(new), strict=True))
        return np.array([self._known[text] for text in texts])


class Mixing(Encoders):
    """Made-up papers would take half an hour to encode, so each gets a mixture of three real papers' vectors."""

    def __init__(self, folder: Path, papers: Sequence[Paper]) -> None:
        super().__init__(folder)
        self._real, self._chance = super().encode([paper.text for paper in papers]), np.random.default_rng(0)

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit(self._chance.choice(self._real, (len(texts), 3)).sum(axis=1))


class AttentionAlone(Attention):
    def forward(self, vectors: Tensor, present: Tensor, *_: Tensor) -> Tensor:
        return super().forward(vectors, present)


def read(folder: Path, name: str) -> list[Paper]:
    return [paper for paper in read_export(folder / f"{name}.jsonl") if isinstance(paper, Paper)]


@contextmanager
def library_of(papers: Sequence[Paper], encoders: Encoders) -> Iterator[Library]:
    with tempfile.TemporaryDirectory() as home, closing(open_store(Path(home))) as store:
        library = Library(store, Path(home) / "library", encoders)
        with library.changing():
            add_papers(store, papers)
        library.encode()
        yield library


def embedders(papers: Sequence[Paper], encoders: Encoders, seed: int) -> dict[str, Callable[[Sequence[str]], Floats]]:
    """The fusion model and its baselines. Attention is trained alone for those, on the same categories."""

    def vectors_of(some: Sequence[Paper]) -> Floats:
        return encoders.encode([paper.text for paper in some])

    fusion = train_fusion(papers, vectors_of, seed=seed)
    features, attention = fusion.features, AttentionAlone()
    words, categories = [content_words(paper.text) for paper in papers], [paper.category for paper in papers]
    fit(attention, ATTENDED_SIZE, features, words, vectors_of(papers), categories, laplacian_weight=0)

    def baseline(name: str, texts: Sequence[str]) -> Floats:
        vectors, present, whole = inputs(features, [content_words(text) for text in texts], encoders.encode(texts))
        tfidf = whole[:, :TFIDF_SIZE]
        with torch.no_grad():
            attended = attention(vectors, present)
        views = {"Word2vec": vectors.sum(1), "Word2vec with attention": attended, "TF-IDF": tfidf}
        return unit(views.get(name, torch.cat([attended, tfidf], 1)).numpy())

    names = ("Word2vec", "Word2vec with attention", "TF-IDF", "Attention and TF-IDF, joined")
    return {name: partial(baseline, name) for name in names} | {
        "Encoder": encoders.encode,
        "Fusion": lambda texts: fusion.embed(texts, encoders.encode(texts)),
    }


def quality(papers: Sequence[Paper], queries: Sequence[Paper], encoders: Encoders, seed: int) -> None:
    sizes, category = Counter(paper.category for paper in papers), {p.abstract: p.category for p in papers}
    titled = [paper for paper in papers if paper.title]

    def report(name: str, search: Callable[[Sequence[str], int], list[list[Paper]]]) -> None:
        lists = search([query.abstract for query in queries], max(CUTS))
        cells = []
        for cut in CUTS:
            marks = []
            for query, found in zip(queries, lists, strict=True):
                right, size = sum(category[p.abstract] == query.category for p in found[:cut]), sizes[query.category]
                marks.append((right / cut, right / size, 2 * right / (cut + size)))
            cells.append(" / ".join(f"{mean:.3f}" for mean in np.mean(marks, axis=0)))
        firsts = zip(titled, search([paper.title for paper in titled], 1), strict=True)
        by_title = statistics.mean([p.abstract for p in found] == [paper.abstract] for paper, found in firsts)
        print(f"| {name} | {' | '.join(cells)} | {by_title:.3f} |", flush=True)

    def nearest(embed: Callable[[Sequence[str]], Floats], texts: Sequence[str], limit: int) -> list[list[Paper]]:
        cosines = embed(texts) @ embed([paper.text for paper in papers]).T
        return [[papers[at] for at in row[:limit]] for row in np.argsort(-cosines)]

    def recommended(library: Library, texts: Sequence[str], limit: int) -> list[list[Paper]]:
        return [[each.paper for each in library.recommend(text, limit)] for text in texts]

    print("| Method |", *(f"P / R / F1 at {cut} |" for cut in CUTS), "Found by title |")
    for name, embed in embedders(papers, encoders, seed).items():
        report(name, partial(nearest, embed))
    for name, held in {
        "Default": papers,
        "Default, library without titles": [replace(paper, title="") for paper in papers],
        "Default, library without categories": [replace(paper, category="") for paper in papers],
    }.items():
        with library_of(held, encoders) as library:
            report(name, partial(recommended, library))


def languages(papers: Sequence[Paper], encoders: Encoders) -> None:
    """The demo's papers, among the abstracts, are asked for in the other language as chat would ask."""
    subjects = yaml.safe_load(SUBJECTS.read_text("utf-8"))
    demo = [paper for paper in read_export(DEMO_LIBRARY) if isinstance(paper, Paper)]
    with library_of([*papers, *demo], encoders) as library:
        for language, is_english in (("English", True), ("Chinese", False)):
            asked = {text: title for text, title in subjects["across"].items() if text.isascii() == is_english}
            lists = {
                title: [each.paper.title for each in library.worth_reading(text, 5)] for text, title in asked.items()
            }
            first, listed = (sum(title in found[:cut] for title, found in lists.items()) for cut in (1, 5))
            print(f"Asked in {language}: {first} first and {listed} in five, of {len(asked)}")
        declined = sum(not library.worth_reading(text, 5) for text in subjects["absent"])
        print(f"Subjects that the library lacks: {declined} of {len(subjects['absent'])} declined")
        texts = {paper.title: paper.text for paper in demo}
        wanted = encoders.encode([texts[title] for title in subjects["across"].values()])
        right = (encoders.encode([*subjects["across"]]) * wanted).sum(axis=1)
        stray = encoders.encode(subjects["absent"]) @ library.vectors_of([*papers, *demo]).T
        print(f"The least cosine belongs above {stray.max():.2f} and below {np.percentile(right, 10):.2f}")


def speed(papers: Sequence[Paper], queries: Sequence[Paper], models: Path, size: int) -> None:
    """Each made-up paper is clauses drawn from one category. So few words have long lists: the hard case."""
    clauses: dict[str, list[str]] = {}
    for paper in papers:
        clauses.setdefault(paper.category, []).extend(re.findall(r"[^,.，。;；]{4,}", paper.abstract))
    chance = random.Random(0)
    made_up = [
        Paper(title=f"{title} {number}", abstract="，".join(rest), category=category)
        for number, category in enumerate(chance.choices(list(clauses), k=size + 1))
        for title, *rest in [chance.choices(clauses[category], k=11)]
    ]
    began = time.process_time()
    mixing = Mixing(models, papers)
    print(f"Encoding a paper: {1000 * (time.process_time() - began) / len(papers):.1f} ms of CPU")
    began = time.process_time()
    with library_of(made_up[1:], mixing) as library:
        print(f"Adding {size} papers, less their encoding: {time.process_time() - began:.1f} s of CPU")
        began = time.process_time()
        with library.changing() as store:
            add_papers(store, made_up[:1])
        library.encode()
        print(f"Adding one more: {time.process_time() - began:.1f} s of CPU")
        library.encoders = Encoders(models).untuned()  # for the queries
        library.warm_up()
        abstracts, titles = [query.abstract for query in queries], [query.title for query in queries if query.title]
        for name, texts, limit in (("Title", titles, 10), ("Abstract", abstracts, 10), ("Abstract", abstracts, 50)):
            times = []
            for text in texts:
                began = time.process_time()
                library.recommend(text, limit)
                times.append(1000 * (time.process_time() - began))
            print(f"{name}, {limit} results: median {np.median(times):.1f} ms, p95 {np.percentile(times, 95):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["quality", "languages", "speed"])
    parser.add_argument("abstracts", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--papers", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    papers, queries = read(options.abstracts, "train"), read(options.abstracts, options.split)
    models = load_settings().cache / "encoders"
    if options.task == "quality":
        quality(papers, queries, Remembering(models), options.seed)
    elif options.task == "languages":
        languages(papers, Encoders(models).untuned())
    else:
        speed(papers, queries, models, options.papers)


if __name__ == "__main__":
    main()
