"""Excel 97 to 2003."""

import io
from collections.abc import Iterator

import xlrd
from xlrd.sheet import Sheet as Source

from extraction.readers.runs import Run
from extraction.readers.sheets.grid import Merge, Sheet
from extraction.readers.sheets.numbers import BUILT_IN, shown

_RISES = {1: 1, 2: -1}


def sheets(data: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    for source in book.sheets():
        sheet = Sheet(source.name, hidden=bool(source.visibility))
        sheet.hidden_rows = {row for row, about in source.rowinfo_map.items() if about.hidden}
        sheet.hidden_columns = {column for column, about in source.colinfo_map.items() if about.hidden}
        sheet.merges = [Merge(top, below - 1, left) for top, below, left, _ in source.merged_cells]
        for row in range(source.nrows):
            for column in range(source.row_len(row)):
                if source.cell_value(row, column) != "":
                    sheet.put(row, column, _runs(source, row, column))
        yield sheet


def _runs(source: Source, row: int, column: int) -> list[Run]:
    book, cell = source.book, source.cell(row, column)
    style, text = book.xf_list[source.cell_xf_index(row, column)], str(cell.value)
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        own = book.format_map.get(style.format_key)
        code = BUILT_IN.get(style.format_key) or (own and own.format_str) or ""
        text = shown(float(cell.value), code, from_1904=bool(book.datemode))
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        text = str(bool(cell.value)).upper()
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        text = xlrd.error_text_from_code.get(cell.value, "")
    starts = [(0, style.font_index), *source.rich_text_runlist_map.get((row, column), ())]
    ends = [start for start, _ in starts[1:]] + [len(text)]
    fonts = (book.font_list[font] for _, font in starts)
    return [
        Run(text[start:end], _RISES.get(font.escapement, 0), bool(font.struck_out), font.name)
        for (start, _), end, font in zip(starts, ends, fonts, strict=True)
    ]
