"""The words of one Word paragraph, as they are drawn."""

from collections.abc import Iterator

from docx.oxml.ns import qn
from lxml.etree import _Element

from extraction.readers.equations import linear
from extraction.readers.packages import attribute, name_of
from extraction.readers.runs import UNKNOWN, LeftOut, Run, has_struck, written
from extraction.readers.word_styles import Styles

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_RISES = {"superscript": 1, "subscript": -1}
_OFF = (None, "0", "false", "off")
_LEAST_RISE = 4  # half points
_PICTURED = f"an old-style equation at {{}}, which is marked {UNKNOWN}; convert it to an Office equation"


def paragraph_text(paragraph: _Element, styles: Styles) -> tuple[str, list[str]]:
    """The text, and the kinds of thing that were left out of it."""
    runs: list[Run] = []
    kinds = []
    for element in _runs(paragraph):
        if name_of(element) != "r":
            runs.append(Run(linear(element)))
            continue
        look = styles.look(element, paragraph)
        own = list(_pieces(element, look))
        if look.get("vanish") in _OFF:
            runs += own
        elif written(own).strip():
            kinds.append(LeftOut.HIDDEN)
        kinds += [_PICTURED] * (Run(UNKNOWN) in own)
    return written(runs), kinds + [LeftOut.STRUCK] * has_struck(runs)


def _runs(parent: _Element) -> Iterator[_Element]:
    for child in parent:
        name = name_of(child)
        if name in ("r", "oMath", "oMathPara"):
            yield child
        elif name not in ("pPr", "del", "moveFrom", "Fallback"):
            yield from _runs(child)


def _pieces(run: _Element, look: dict[str, str]) -> Iterator[Run]:
    rise, position = _RISES.get(look.get("vertAlign", ""), 0), look.get("position", "")
    is_struck = look.get("strike") not in _OFF or look.get("dstrike") not in _OFF
    for child in run:
        name = name_of(child)
        if name == "t":
            text = child.text or ""
            is_lifted = position.isdecimal() and int(position) >= _LEAST_RISE and text.lstrip("-−").isdecimal()
            yield Run(text, rise or int(is_lifted), is_struck, look.get("rFonts", ""))
        elif name == "sym":
            font = child.get(qn("w:font"), "")
            code = int(child.get(qn("w:char"), "FFFD"), 16)
            yield Run(chr(code), rise, is_struck, font)
        elif name == "ruby":
            yield Run("".join(text.text or "" for text in child.iterfind("{*}rubyBase//{*}t")), rise, is_struck)
        elif name == "object" and attribute(child.find("{*}OLEObject"), "ProgID").startswith("Equation"):
            yield Run(UNKNOWN)
        elif name in _CHARACTERS:
            yield Run(_CHARACTERS[name], rise if name == "noBreakHyphen" else 0, is_struck)
