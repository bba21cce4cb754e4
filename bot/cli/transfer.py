"""export and import."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import AsJson, Progress, complain, print_json, print_rows

commands = typer.Typer()
_COUNTED = ("documents", "passages", "faults", "notes", "papers")


@commands.command()
def export(
    file: Annotated[
        Path, typer.Argument(help="NAME.jsonl.gz for a backup; NAME.xlsx or NAME.graphml to read elsewhere.")
    ],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Back up everything, or write the faults as a workbook or as GraphML."""
    from bot.home import own_knowledge
    from bot.settings import load_settings
    from extraction.errors import PaiguError
    from kb.transfer import own_faults

    if file.exists() and not overwrite:
        raise PaiguError(f"{file} exists; choose another name, or give --overwrite")
    settings = load_settings()
    with Progress() as progress, own_knowledge(settings) as knowledge:
        progress("Exporting")
        counts: Mapping[str, int]
        if file.suffix.lower() == ".xlsx":
            from kb.transfer.workbook import write_workbook

            counts = {"faults": write_workbook(file, own_faults(knowledge.store))}
        elif file.suffix.lower() == ".graphml":
            from kb.transfer.graphml import write_graphml

            counts = {"faults": write_graphml(file, own_faults(knowledge.store))}
        else:
            from kb.transfer.backup import write_backup

            written = write_backup(file, knowledge.extracted, _plant_words(settings.home))
            counts = {name: written[name] for name in _COUNTED}
    _report(file, counts, "exported", as_json=as_json)


@commands.command("import")
def import_backup(
    file: Annotated[Path, typer.Argument(help="A backup from `paigu export`.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Where the two differ, take the backup's.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a backup's documents, corrections, outcomes and papers to the store. Nothing is removed."""
    from bot.home import indexed, own_knowledge
    from bot.settings import load_settings
    from bot.upgrading import upgrade_now
    from kb.transfer.backup import read_backup, restore

    settings = load_settings()
    with Progress() as progress:
        progress("Checking the backup")
        backup = read_backup(file)
        with own_knowledge(settings) as knowledge:
            with indexed(knowledge, progress) as store:
                progress("Importing")
                restored = restore(backup, store, overwrite=overwrite)
                _add_plant_words(settings.home, backup.vocabulary)
            progress.stop()
            upgrade_now(settings, knowledge)
    for remark in restored.remarks:
        complain(remark)
    for kept in restored.kept:
        complain(f"the store has {kept}, which was kept; give --overwrite to take the backup's")
    _report(file, {name: restored.added[name] for name in _COUNTED}, "imported", as_json=as_json)


def _plant_words(home: Path) -> str:
    from extraction.readers.decoding import decode

    path = home / "vocabulary.txt"
    return decode(path.read_bytes()) if path.is_file() else ""


def _add_plant_words(home: Path, words: str) -> None:
    from kb.transfer import whole_file

    lines = _plant_words(home).splitlines()
    held = set(lines)
    if added := [line for line in words.splitlines() if line not in held]:
        with whole_file(home / "vocabulary.txt") as vocabulary:
            vocabulary.write("\n".join([*lines, *added, ""]).encode())


def _report(file: Path, counts: Mapping[str, int], done: str, *, as_json: bool) -> None:
    if as_json:
        print_json([{"file": str(file), **counts}])
    else:
        print_rows([(f"{file}:", ", ".join(f"{count} {name}" for name, count in counts.items()) + f" {done}")])
