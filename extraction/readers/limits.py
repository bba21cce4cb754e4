"""How large a document may be."""

import io
import zipfile

from extraction.errors import PaiguError

MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_PAGES = 3000
MAX_PIXELS = 120_000_000
MAX_COLUMNS = 500
MAX_LINES = 2_000_000
MAX_MEMORY_BYTES = 2 * 2**30
MAX_SECONDS = 120  # of processor time, for a page or for a file that has none


def check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise PaiguError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB; split it into smaller files")


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise PaiguError(f"it has more than {MAX_PAGES} pages; split it, or keep only the chapters on faults")


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise PaiguError(f"it has more than {MAX_LINES:,} lines; delete the empty ones, or split it")


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PaiguError(f"a table in it has more than {MAX_COLUMNS} columns; delete those that are not needed")
