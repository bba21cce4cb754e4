"""atc and atc-corpus."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import AsJson, Progress, complain, print_json, print_rows
from extraction.errors import PaiguError

if TYPE_CHECKING:
    from extraction.atc.exchanges import Exchange
    from extraction.atc.files import Placed

commands = typer.Typer()

_FILE_NAME = re.compile(r"[^.]\.[a-z]{2,8}$")
_BATCH = 1000  # exchanges between one printing and the next


@commands.command()
def atc(
    source: Annotated[list[str], typer.Argument(metavar="SENTENCE|FILE", help="An instruction, or a file of them.")],
    readback: Annotated[str | None, typer.Option(help="The pilot's read-back of the sentence.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read air-traffic-control instructions and check read-backs. For training and review, not live control."""
    from msgspec.structs import asdict

    from actions.atc import describe
    from actions.phrases import phrases
    from actions.reply import plain
    from bot.settings import load_settings
    from extraction.atc.reader import InstructionReader
    from extraction.atc.review import review_exchanges

    given = " ".join(source)
    is_file = os.path.exists(given) or _FILE_NAME.search(given)  # noqa: PTH110 - Path.exists raises on a long sentence
    placed = _file(Path(given), readback) if is_file else _sentence(given, readback)
    reader = InstructionReader(load_settings().atc_model)
    for start in range(0, len(placed), _BATCH):
        locations, exchanges = zip(*placed[start : start + _BATCH], strict=True)
        for location, found in zip(locations, review_exchanges(reader, exchanges), strict=True):
            if as_json:
                print_json([asdict(found) | {"source": location}])
            else:
                lines = [plain(line) for line in describe(found, phrases("zh"))]
                print_rows([text] for text in ([f"[{location}]", *lines, ""] if location else lines))


@commands.command("atc-corpus")
def atc_corpus(
    folder: Annotated[Path, typer.Argument(help="Where to write train.jsonl and dev.jsonl.")],
    size: Annotated[int | None, typer.Option(min=1, max=1_000_000, help="How many training sentences.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sentences.")] = 0,
) -> None:
    """Write the generated corpus of the instruction tagger, for `paigu train extractor`."""
    from extraction.atc.corpus import SHIPPED_SIZE, write_corpus

    with Progress() as progress:
        progress("Generating sentences")
        paths = write_corpus(folder, size or SHIPPED_SIZE, seed)
    print_rows([path] for path in paths)


def _sentence(text: str, readback: str | None) -> list[tuple[None, "Exchange"]]:
    from extraction.atc.exchanges import split_exchange
    from extraction.folding import tidy

    exchange = split_exchange(tidy(text))
    if not exchange.instruction:
        raise PaiguError("there is no instruction; give what the controller said")
    return [(None, exchange if readback is None else exchange._replace(readback=tidy(readback)))]


def _file(path: Path, readback: str | None) -> list["Placed"]:
    from extraction.atc.files import find_exchanges
    from extraction.readers import read_file

    if readback is not None:
        raise PaiguError("--readback goes with one sentence; in a file, begin each read-back with 复诵：")
    try:
        blocks, omissions, _ = read_file(path)
        for omission in omissions:
            complain(f"{path}: {omission}")
        return find_exchanges(blocks)
    except PaiguError as error:
        raise PaiguError(f"{path}: {error}") from error
