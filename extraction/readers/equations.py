"""An equation of Word or PowerPoint, on one line."""

import re

from lxml.etree import _Element

from extraction.readers.packages import attribute, name_of
from extraction.readers.runs import Run, written

_ATOM = re.compile(r"[\w.]*|\([^()]*\)")


def linear(element: _Element) -> str:
    name = name_of(element)

    def part(child: str) -> str:
        return "".join(map(linear, element.iterchildren(f"{{*}}{child}")))

    def option(child: str, default: str) -> str:
        return attribute(element.find(f"{{*}}{name}Pr/{{*}}{child}"), "val", default)

    def scripted(base: str, below: str, above: str) -> str:
        return written([Run(base), Run(below, rise=-1), Run(above, rise=1)])

    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom") or name.endswith("Pr") or is_struck(element):
        return ""
    if name == "f":
        return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
    if name in ("sSub", "sSup", "sSubSup"):
        if re.fullmatch("[+−±-].*|0", part("sub")) and part("sup"):  # a tolerance
            return f"{part('e')}({part('sup')}/{part('sub')})"
        return scripted(part("e"), part("sub"), part("sup"))
    if name == "rad":
        return f"{scripted('', '', part('deg'))}√{_grouped(part('e'))}"
    if name == "d":
        inside = option("sepChr", "|").join(map(linear, element.iterchildren("{*}e")))
        return option("begChr", "(") + inside + option("endChr", ")")
    if name == "nary":
        limits = "…".join(filter(None, (part("sub"), part("sup"))))
        return f"{option('chr', '∫')}{limits and f'[{limits}]'} {part('e')}"
    if name == "func":
        return f"{part('fName')} {_grouped(part('e'))}"
    if name in ("limLow", "limUpp"):
        return f"{part('e')}[{part('lim')}]"
    if name in ("acc", "bar"):
        return _grouped(part("e")) + option("chr", "\u0302" if name == "acc" else "\u0305")
    return _joined(element, {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", "}.get(name, ""))


def is_struck(run: _Element) -> bool:
    return name_of(run) == "r" and any(
        attribute(mark, "val") not in ("0", "false") for mark in run.iterfind("{*}rPr/{*}strike")
    )


def _joined(element: _Element, joint: str) -> str:
    """A fraction is bracketed when something touches it: 1 and 1/2 are not 11/2."""
    pieces = [(name_of(child), text) for child in element if (text := linear(child))]
    return joint.join(
        f"({text})" if name == "f" and _touches(pieces, at) else text for at, (name, text) in enumerate(pieces)
    )


def _touches(pieces: list[tuple[str, str]], at: int) -> bool:
    before = "".join(text[-1] for _, text in pieces[max(at - 1, 0) : at])
    after = "".join(text[0] for _, text in pieces[at + 1 : at + 2])
    return bool(re.search(r"[\w/÷]", before + after))


def _grouped(text: str) -> str:
    return text if _ATOM.fullmatch(text) and not re.search(r"\d[^\W\d]", text) else f"({text})"
