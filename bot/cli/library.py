"""library add, search, list, remove and train."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import AsJson, Progress, complain, print_json, print_rows

if TYPE_CHECKING:
    from kb.library import Library

commands = typer.Typer(help="Keep a library of papers, and recommend from it.", no_args_is_help=True)


def _encode(library: "Library", progress: Progress) -> None:
    if library.index() and not library.encoders.are_built:
        library.encoders.build(progress)
    library.encode(lambda done, total: progress(f"Encoding papers: {done}/{total}"))


@commands.command()
def add(
    files: Annotated[list[Path], typer.Argument(help="CNKI, RIS, BibTeX, CSV, Excel or JSON Lines exports.")],
    category: Annotated[str, typer.Option(help="Put all of these papers in this category.")] = "",
    as_json: AsJson = False,
) -> None:
    """Add papers. Duplicates are merged, and a bad record is named and skipped."""
    from msgspec.structs import replace

    from bot.home import own_knowledge
    from bot.settings import load_settings
    from extraction.errors import PaiguError
    from extraction.folding import tidy
    from extraction.literature.exports import read_export
    from extraction.literature.records import Paper, Skipped
    from kb.library.store import add_papers

    papers: list[Paper] = []
    skipped, failed = 0, False
    with Progress() as progress, own_knowledge(load_settings()) as knowledge:
        for number, file in enumerate(files, 1):
            progress(f"Reading files: {number}/{len(files)}")
            try:
                records = read_export(file)
            except PaiguError as error:
                complain(error)
                failed = True
                continue
            for record in records:
                if isinstance(record, Skipped):
                    complain(f"{file}: skipped {record.what}")
                    skipped += 1
                else:
                    papers.append(replace(record, category=tidy(category) or record.category))
            failed |= all(isinstance(record, Skipped) for record in records)
        with knowledge.library.changing(lambda done, total: progress(f"Indexing papers: {done}/{total}")) as store:
            added = add_papers(store, papers)
        _encode(knowledge.library, progress)
    if as_json:
        print_json([{"added": added.new, "merged": added.merged, "skipped": skipped}])
    else:
        print(f"Papers: {added.new} added, {added.merged} merged as duplicates, {skipped} skipped")
    raise typer.Exit(int(failed))


@commands.command()
def search(
    text: Annotated[str, typer.Argument(help="A subject, a title or an abstract.")],
    limit: Annotated[int, typer.Option(min=1)] = 10,
    fusion: Annotated[bool, typer.Option("--fusion", help="Use the model from `paigu library train`.")] = False,
    as_json: AsJson = False,
) -> None:
    """Recommend papers, best first, each with the terms that it shares with the text."""
    from actions.language import language_of
    from actions.paper_views import citation, shared_terms
    from actions.phrases import phrases
    from actions.reply import plain
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from extraction.folding import tidy
    from kb.library import Model

    with Progress() as progress, own_knowledge(load_settings()) as knowledge:
        _encode(knowledge.library, progress)
        found = knowledge.library.recommend(tidy(text), limit, Model.FUSION if fusion else Model.DEFAULT)
        is_empty = knowledge.library.index() is None
    if as_json:
        print_json([{"papers": [each.as_json() for each in found]}])
        return
    say = phrases(language_of(text, "en"))
    for number, each in enumerate(found, 1):
        print(f"{number}. {citation(each.id, each.paper, say)}", *map(plain, shared_terms(each.shared, say)), sep="\n")
    if not found:
        print(say("no_library" if is_empty else "no_papers"))


@commands.command(name="list")
def list_papers(as_json: AsJson = False) -> None:
    """List the papers. With --json, one a line, as `add` reads them."""
    from msgspec.structs import asdict

    from actions.paper_views import name
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.library.store import own_papers

    with own_knowledge(load_settings()) as knowledge:
        papers = own_papers(knowledge.library.store)
    if as_json:
        print_json({"id": paper_id, **asdict(paper)} for paper_id, paper in papers.items())
    else:
        print_rows((paper_id, paper.category, name(paper)) for paper_id, paper in papers.items())


@commands.command()
def remove(names: Annotated[list[str], typer.Argument(help="Ids or whole titles.")]) -> None:
    """Remove papers."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.library.store import find_papers, remove_papers

    with own_knowledge(load_settings()) as knowledge, knowledge.library.changing() as store:
        ids = find_papers(store, names)
        remove_papers(store, ids)
    print(f"Papers: {len(ids)} removed")


@commands.command()
def train() -> None:
    """Train the attention fusion model on the library's categories, for `search --fusion`."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.library.fusion.training import train_fusion
    from kb.library.store import all_papers

    with Progress() as progress, own_knowledge(load_settings()) as knowledge:
        library = knowledge.library
        papers = all_papers(library.store)
        _encode(library, progress)
        model = train_fusion(
            papers, library.vectors_of, lambda done, total: progress(f"Training: epoch {done}/{total}")
        )
        model.save(library.fusion_file, papers, library.vectors_of)
    print(f"Trained on the library of {len(papers)} papers")
