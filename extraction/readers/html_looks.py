"""Rewrites a web page so that its text alone says what the page shows."""

import re

from lxml.html import HtmlElement

from extraction.readers.runs import LeftOut, Run, written

WITHDRAWN = "data-withdrawn"  # marks a row; it stays in the tree, as its cells may span others
_CLASS_RULE = re.compile(r"(?:^|(?<=[};>]))\s*\w{0,8}\.([\w-]{1,60})\s*\{([^{}]*)\}", re.MULTILINE)
_BY_TAG = {
    **dict.fromkeys(("s", "del", "strike"), "line-through"),
    "sup": "vertical-align:super",
    "sub": "vertical-align:sub",
}
_SYMBOL = re.compile(r"font-family:\W*(symbol|wingdings)\W*(?:;|$)")


def as_drawn(root: HtmlElement, left_out: LeftOut, lines_above: int) -> None:
    classes = dict(_CLASS_RULE.findall("\n".join(sheet.text or "" for sheet in root.iter("style"))))
    for element in reversed(list(root.iter("*"))):
        if not element.attrib and element.tag not in _BY_TAG:
            continue
        rules = [classes.get(name, "") for name in element.get("class", "").split()]
        rules += [element.get("style", ""), f"font-family:{element.get('face')}", _BY_TAG.get(str(element.tag), "")]
        style, place = ";".join(rules).lower().replace(": ", ":"), f"line {lines_above + (element.sourceline or 1)}"
        # Other hidden parts are tabs and folded sections, which a reader can open.
        if element.tag == "tr" and ("display:none" in style or "hidden" in element.attrib):
            left_out.add(LeftOut.HIDDEN, place)
            element.set(WITHDRAWN, "")
        elif "line-through" in style and element.text_content().strip():
            left_out.add(LeftOut.STRUCK, place)
            _strike(element)
        elif (font := _SYMBOL.search(style)) and not len(element):
            element.text = written([Run((element.text or "").replace("\xa0", " "), font=font[1])])
        elif rise := ("vertical-align:super" in style) - ("vertical-align:sub" in style):
            before = _letter_before(element)
            _replace(element, written([Run(before), Run(element.text_content(), rise)])[len(before) :])


def _letter_before(element: HtmlElement) -> str:
    for inner in (element, *element.iterancestors()):
        above, outer = inner.getprevious(), inner.getparent()
        text = (outer is not None and outer.text) if above is None else above.tail or "".join(above.itertext())
        if text:
            return text[-1]
    return ""


def _strike(element: HtmlElement) -> None:
    """A struck-out name withdraws its row."""
    cells = element.xpath("ancestor-or-self::td[1]")
    for inner in element.iterdescendants():
        inner.text = inner.tail = None
    element.text = None
    for cell in cells:
        if not "".join(each.text_content() for each in (cell, *cell.itersiblings("td", "th", preceding=True))).strip():
            cell.getparent().set(WITHDRAWN, "")


def _replace(element: HtmlElement, text: str) -> None:
    del element[:]
    element.text = text
