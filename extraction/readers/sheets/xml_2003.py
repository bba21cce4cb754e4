"""Excel 2003 XML, which maintenance systems export under the name .xls."""

import re
from collections.abc import Iterator

from lxml.etree import _Element

from extraction.readers.packages import attribute, name_of, parse
from extraction.readers.runs import Run
from extraction.readers.sheets.grid import Merge, Sheet
from extraction.readers.sheets.numbers import shown

_RISES = {"Superscript": 1, "Sup": 1, "Subscript": -1, "Sub": -1}
_NAMED = {"General Number": "", "Fixed": "0.00", "Standard": "#,##0.00", "Percent": "0.00%", "Scientific": "0.00E+00"}
_MOST_SPANNED = 2**20


def sheets(text: str) -> Iterator[Sheet]:
    root = parse(re.sub(r"^\s*<\?xml[^>]*>", "", text).encode())
    styles = {attribute(style, "ID"): style for style in root.iterfind("{*}Styles/{*}Style")}
    for source in root.iterfind("{*}Worksheet"):
        state = source.findtext("{*}WorksheetOptions/{*}Visible") or ""
        sheet, column_styles = Sheet(attribute(source, "Name"), hidden="Hidden" in state), {}
        for columns, element in _placed(source.iterfind("{*}Table/{*}Column"), "Span"):
            column_styles[columns.start] = attribute(element, "StyleID")
            sheet.hidden_columns.update(columns if attribute(element, "Hidden") == "1" else ())
        for rows, element in _placed(source.iterfind("{*}Table/{*}Row"), "Span"):
            if attribute(element, "Hidden") == "1":
                sheet.hidden_rows.add(rows.start)
            for columns, cell in _placed(element.iterfind("{*}Cell"), "MergeAcross"):
                inherited = attribute(element, "StyleID") or column_styles.get(columns.start, "")
                sheet.put(rows.start, columns.start, _runs(cell, styles.get(attribute(cell, "StyleID", inherited))))
                if down := int(attribute(cell, "MergeDown", "0")):
                    sheet.merges.append(Merge(rows.start, rows.start + down, columns.start))
        yield sheet


def _placed(elements: Iterator[_Element], span: str) -> Iterator[tuple[range, _Element]]:
    end = 0
    for element in elements:
        start = int(attribute(element, "Index") or end + 1) - 1
        end = start + 1 + min(int(attribute(element, span, "0")), _MOST_SPANNED)
        yield range(start, end), element


def _runs(cell: _Element, style: _Element | None) -> list[Run]:
    if (data := cell.find("{*}Data")) is None:
        return []
    font, number_format = (None if style is None else style.find(f"{{*}}{name}") for name in ("Font", "NumberFormat"))
    rise = _RISES.get(attribute(font, "VerticalAlign"), 0)
    look = Run("", rise, attribute(font, "StrikeThrough") == "1", attribute(font, "FontName"))
    kind, value, code = attribute(data, "Type"), data.text or "", attribute(number_format, "Format")
    if kind == "Number" and re.fullmatch(r"\s*-?[\d.]+(?:[eE][-+]?\d+)?\s*", value):
        return [look._replace(text=shown(float(value), _NAMED.get(code, code)))]
    if kind == "DateTime":
        return [look._replace(text=value[:19].replace("T", " ").removesuffix(" 00:00:00").removeprefix("1899-12-31 "))]
    return list(_rich(data, look._replace(struck=False) if data.find(".//{*}S") is not None else look))


def _rich(element: _Element, look: Run) -> Iterator[Run]:
    name = name_of(element)
    look = Run("", _RISES.get(name, look.rise), look.struck or name == "S", attribute(element, "Face", look.font))
    yield look._replace(text=element.text or "")
    for child in element:
        yield from _rich(child, look)
        yield look._replace(text=child.tail or "")
