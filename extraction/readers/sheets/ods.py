"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator

from lxml.etree import _Element

from extraction.readers.limits import check_columns, check_lines
from extraction.readers.packages import Package, attribute, name_of
from extraction.readers.runs import Run
from extraction.readers.sheets.grid import Merge, Sheet

_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}
_LAST_COLUMN = 16384

Styles = dict[str, _Element]


def sheets(package: Package) -> Iterator[Sheet]:
    root = package.root("content.xml")
    styles = {attribute(style, "name"): style for style in root.iterfind("{*}automatic-styles/{*}style")}
    for table in root.iterfind("{*}body/{*}spreadsheet/{*}table"):
        style = styles.get(attribute(table, "style-name"))
        is_hidden = style is not None and attribute(style.find("{*}table-properties"), "display") == "false"
        sheet = Sheet(attribute(table, "name"), hidden=is_hidden)
        column_styles: dict[int, str] = {}
        for span, column in _repeated(table.iter("{*}table-column"), "columns"):
            columns = range(span.start, min(span.stop, _LAST_COLUMN))
            column_styles |= dict.fromkeys(columns, attribute(column, "default-cell-style-name"))
            sheet.hidden_columns.update(columns if _is_hidden(column) else ())
        for rows, element in _repeated(table.iter("{*}table-row"), "rows"):
            if element.find("*/{*}p") is not None:
                check_lines(rows.stop)
                sheet.hidden_rows.update(rows if _is_hidden(element) else ())
                _put_rows(sheet, rows, element, styles, column_styles)
        yield sheet


def _is_hidden(element: _Element) -> bool:
    return attribute(element, "visibility", "visible") != "visible"


def _repeated(elements: Iterator[_Element], kind: str) -> Iterator[tuple[range, _Element]]:
    end = 0
    for element in elements:
        start, end = end, end + int(attribute(element, f"number-{kind}-repeated", "1"))
        yield range(start, end), element


def _put_rows(sheet: Sheet, rows: range, element: _Element, styles: Styles, column_styles: dict[int, str]) -> None:
    for columns, cell in _repeated(iter(element), "columns"):
        if name_of(cell) != "table-cell" or cell.find("{*}p") is None:
            continue
        check_columns(len(columns))
        look = _look(styles.get(attribute(cell, "style-name", column_styles.get(columns.start, ""))), Run(""))
        runs = [run for line in cell.iterfind("{*}p") for run in (Run("\n"), *_runs(line, look, styles))][1:]
        if date := attribute(cell, "date-value"):
            runs = [look._replace(text=date[:19].replace("T", " ").removesuffix(" 00:00:00"))]
        if (height := int(attribute(cell, "number-rows-spanned", "1"))) > 1:
            sheet.merges.append(Merge(rows.start, rows.start + height - 1, columns.start))
        for row in rows:
            for column in columns:
                sheet.put(row, column, runs)


def _look(style: _Element | None, outer: Run) -> Run:
    if style is None or (text := style.find("{*}text-properties")) is None:
        return outer
    position, line = (
        attribute(text, "text-position"),
        attribute(text, "text-line-through-style") or attribute(text, "text-line-through-type"),
    )
    rise = -1 if position.startswith(("sub", "-")) else int(not position.startswith("0"))
    font = attribute(text, "font-name", outer.font)
    return Run("", rise if position else outer.rise, line != "none" if line else outer.struck, font)


def _runs(element: _Element, outer: Run, styles: Styles) -> Iterator[Run]:
    look = _look(styles.get(attribute(element, "style-name")), outer)
    yield look._replace(text=_SPACES.get(name_of(element), element.text or ""))
    for child in element:
        yield from _runs(child, look, styles)
        yield look._replace(text=child.tail or "")
