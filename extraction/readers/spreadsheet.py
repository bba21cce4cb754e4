"""Excel and OpenDocument workbooks: a table for each sheet. The content tells the format, as names often lie."""

from collections.abc import Iterable, Iterator

from extraction.readers import delimited, html
from extraction.readers.blocks import Omission, Table, Yielded
from extraction.readers.decoding import decode
from extraction.readers.packages import OLE, ZIP, Package
from extraction.readers.runs import LeftOut
from extraction.readers.sheets import grid, ods, xls, xlsx, xml_2003


def read(data: bytes) -> Iterator[Yielded]:
    if data.startswith(ZIP):
        package = Package(data)
        return _tables((ods if "content.xml" in package else xlsx).sheets(package))
    if data.startswith(OLE):
        return _tables(xls.sheets(data))
    text = decode(data)
    if "urn:schemas-microsoft-com:office:spreadsheet" in text and "<html" not in text.lower():
        return _tables(xml_2003.sheets(text))
    return html.read(data) if "<table" in text.lower() else delimited.read(data)


def _tables(sheets: Iterable[grid.Sheet]) -> Iterator[Yielded]:
    lines_above, left_out = 0, LeftOut()
    for sheet in sheets:
        if sheet.hidden:
            yield Omission(f"the sheet {sheet.name}, as it is hidden; unhide it to have it read")
        elif rows := tuple(grid.rows(sheet, lines_above, left_out)):
            yield Table(rows)
            lines_above = rows[-1].location.line + 1
    yield from left_out.omissions()
