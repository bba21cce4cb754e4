"""ingest, extract, documents, and the manager's lists."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import AsJson, Progress, complain, print_json, print_rows

if TYPE_CHECKING:
    from kb.ingest import Ingested

commands = typer.Typer()
documents = typer.Typer(invoke_without_command=True)
commands.add_typer(documents, name="documents")

Equipment = Annotated[str | None, typer.Option(help="The make and model that the document is about. Remembered.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="HEADER=ROLE", help="What a column holds: 毛病=symptom. Remembered."),
]


@commands.command()
def ingest(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    equipment: Equipment = None,
    columns: Columns = None,
    replaces: Annotated[str | None, typer.Option(help="The document of which the one file is a new version.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add documents, or replace them with their new versions."""
    from bot.home import indexed, own_knowledge
    from bot.settings import load_settings
    from extraction.errors import PaiguError
    from kb.columns import parse_columns
    from kb.database import DatabaseError
    from kb.ingest import Choices, Ingester, find_document, find_files

    settings, found, roles, failed = load_settings(), list(find_files(paths)), parse_columns(columns or ()), False
    if replaces and len(found) > 1:
        raise PaiguError("--replaces takes one file; ingest the others apart")
    with Progress() as progress, own_knowledge(settings) as knowledge, indexed(knowledge, progress) as store:
        ingester = Ingester(store, settings.extractor)
        choices = Choices(equipment, roles, find_document(store, replaces) if replaces else None)
        for number, (path, passed_over) in enumerate(found, 1):
            if passed_over:
                complain(f"{path}: passed over, as its format is not supported")
                continue
            progress(stage := f"Reading files: {number}/{len(found)}")
            try:
                _report(path, ingester.ingest(path, choices, _page_by_page(progress, stage)), as_json=as_json)
            except DatabaseError:
                raise
            except PaiguError as error:
                complain(error)
                failed = True
        for document in (document for path in paths for document in ingester.gone_from(path)):
            complain(f"{document.path} is gone, but its faults are kept; drop them with `paigu documents remove`")
    raise typer.Exit(int(failed))


def _page_by_page(progress: Progress, stage: str) -> Callable[[int, int], None]:
    return lambda done, total: progress(f"{stage}, page {done}/{total}")


def _report(path: Path, ingested: "Ingested", *, as_json: bool) -> None:
    document, change, passed_over, remarks, found = ingested
    if as_json:
        report = {"file": document.path, "faults": document.faults, "change": change, "with": found}
        report |= {"passages": document.passages, "equipment": document.names}
        print_json([report | {"passed_over": passed_over, "remarks": remarks}])
        return
    having = ", ".join(f"{count} with {name}" for name, count in found.items())
    faults = f"{document.faults} faults, {change}" + f" ({having})" * bool(document.faults)
    print_rows([(f"{path}:", f"{document.passages} passages, {faults}")])
    if document.names and not document.equipment:
        print_rows([("", f"its equipment seems to be: {', '.join(document.names)}; --equipment replaces that")])
    print_rows(("", remark) for remark in (*(f"passed over: {what}" for what in passed_over), *remarks))


@commands.command()
def extract(file: Path, equipment: Equipment = None, columns: Columns = None, as_json: AsJson = False) -> None:
    """Print the faults in a file, and store nothing."""
    from contextlib import closing

    from actions.phrases import phrases
    from actions.reply import plain
    from actions.views import card, fault_view
    from bot.settings import load_settings
    from extraction.folding import HAN_CHARACTER
    from kb.columns import parse_columns
    from kb.graph import peek_store
    from kb.ingest import Choices, Ingester

    settings, choices = load_settings(), Choices(equipment, parse_columns(columns or ()))
    with Progress() as progress, closing(peek_store(settings.home, settings.graph, settings.graph_password)) as store:
        faults, passed_over = Ingester(store, settings.extractor).preview(
            file, choices, _page_by_page(progress, "Reading:")
        )
    for what in passed_over:
        complain(f"{file}: passed over: {what}")
    if as_json:
        print_json(map(fault_view, faults))
        return
    for fault in faults:
        say = phrases("zh" if HAN_CHARACTER.search(fault.record.name) else "en")
        print("\n".join(map(plain, card(fault, say))), end="\n\n")


@documents.callback()
def list_documents(context: typer.Context, as_json: AsJson = False) -> None:
    """List the documents, or remove some."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.ingest import is_gone

    if context.invoked_subcommand:
        return
    with own_knowledge(load_settings()) as knowledge:
        stored = knowledge.store.documents()
    if as_json:
        print_json([stored])
    else:
        print_rows(
            (
                document.id,
                f"{document.faults} faults",
                document.path + " (demo)" * document.demo + " (file gone)" * is_gone(document),
            )
            for document in stored
        )


@documents.command()
def remove(names: Annotated[list[str], typer.Argument(help="File names, paths or ids.")]) -> None:
    """Remove documents and their faults."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.ingest import find_document

    with own_knowledge(load_settings()) as knowledge, knowledge.changing() as store:
        for document in [find_document(store, name) for name in names]:
            store.remove_document(document.id)
            print_rows([(f"{document.path}:", f"{document.faults} faults, removed")])


@commands.command()
def unanswered(limit: Annotated[int, typer.Option(min=1)] = 50, as_json: AsJson = False) -> None:
    """List the questions that found no answer, most asked first."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.diagnosis.unanswered import most_asked

    with own_knowledge(load_settings()) as knowledge:
        questions = most_asked(knowledge.store, limit)
    if as_json:
        print_json([[question._asdict() for question in questions]])
    else:
        print_rows((times, question) for question, times in questions)


@commands.command()
def outcomes(as_json: AsJson = False) -> None:
    """List the repairs that technicians confirmed, newest first."""
    import msgspec

    from bot.home import own_knowledge
    from bot.settings import load_settings
    from kb.diagnosis import outcomes as confirmed

    with own_knowledge(load_settings()) as knowledge:
        repairs = sorted(confirmed.outcomes(knowledge.store), key=lambda outcome: outcome.day, reverse=True)
        present = {fault.id for fault in knowledge.store.faults([outcome.fault for outcome in repairs])}
    if as_json:
        print_json(
            [[msgspec.to_builtins(outcome) | {"fault_gone": outcome.fault not in present} for outcome in repairs]]
        )
    else:
        print_rows((o.day, o.document, o.title, o.cause, "(fault gone)" * (o.fault not in present)) for o in repairs)
