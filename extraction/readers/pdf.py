"""PDF. A page that is only a picture, or whose fonts name no letters, goes to OCR."""

from collections.abc import Iterator

import pypdfium2

from extraction.errors import PaiguError
from extraction.folding import tidy
from extraction.readers.blocks import Furniture, Omission, PagesRead, Yielded
from extraction.readers.limits import check_pages
from extraction.readers.pages import ocr
from extraction.readers.pages.flow import flow
from extraction.readers.pages.shapes import Bookmark, Sheet
from extraction.readers.pages.sharing import read_pages


def read(data: bytes) -> Iterator[Yielded]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise PaiguError("it is locked with a password; save a copy without one") from error
        raise
    total = len(document)
    check_pages(total)
    if title := tidy(document.get_metadata_value("Title")):
        yield Furniture(title)
    sheets: list[Sheet] = []
    scans = []
    for number, page in enumerate(read_pages(data, total), 1):
        if page.is_scan and ocr.is_installed():
            scan = document[number - 1]
            sheets.append(ocr.recognise(scan.render(ocr.SIDE / max(scan.get_size())).to_pil(), number))
            scan.close()
        else:
            sheets += page.sheets
            scans += [number] * page.is_scan
        yield PagesRead(number, total)
    if scans:
        which = (
            f"page {scans[0]} is a scan" if len(scans) == 1 else f"{len(scans)} pages from page {scans[0]} are scans"
        )
        yield Omission(f"{which}; {ocr.HOW_TO_INSTALL}")
    yield from flow(sheets, list(_bookmarks(document)))


def _bookmarks(document: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for bookmark in document.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            yield Bookmark(bookmark.get_title(), bookmark.level, index + 1)
