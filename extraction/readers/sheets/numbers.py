"""A number as its cell's format shows it: 2.10, E007, 85%. Dates alone are always written 2026-03-09."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

# The formats that a file names by number alone. Those of dates differ by country.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    37: "#,##0",
    38: "#,##0",
    39: "#,##0.00",
    40: "#,##0.00",
    46: "[h]:mm:ss",
    48: "##0.0E+0",
    **dict.fromkeys((*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)), "yyyy-mm-dd"),
}
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*!].|general|g/通用格式|e[+-](?=[0#])|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_COMPARE = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge, "=": operator.eq}
_PLACES = ("0", "#", "?")
_GENERAL = ("general", "g/通用格式", "@")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    tokens: list[str]
    condition: tuple[str, float] | None


def shown(value: float, code: str, *, from_1904: bool = False) -> str:
    if code in ("", "General"):
        return f"{value:.15g}"
    section, signed = _section_for(value, _sections(code))
    tokens = section.tokens
    if any(re.fullmatch(r"\[(?:h+|m+|s+)\]", token.lower()) for token in tokens):
        minutes, seconds = divmod(round(abs(value) * 86400), 60)
        return f"{'-' * (value < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if any(token.lower() in ("y", "m", "d", "h", "s") for token in tokens) and _is_date(tokens):
        return _date(value, from_1904) if 0 <= value < 2_900_000 else f"{value:.15g}"
    number = abs(Decimal(f"{value:.15g}")).scaleb(2 * tokens.count("%"))
    if not any(token in _PLACES for token in tokens):
        text = "".join(f"{abs(value):.15g}" if token.lower() in _GENERAL else _literal(token) for token in tokens)
    elif "/" in tokens and (fraction := _fraction(number, tokens)):
        text = fraction
    elif power := next((at for at, token in enumerate(tokens) if token.lower() in ("e+", "e-")), 0):
        text = _scientific(number, tokens[:power], tokens[power], tokens[power + 1 :])
    else:
        text = _decimal(number, tokens)
    return ("-" if signed and value < 0 and re.search("[1-9]", text) else "") + text.strip()


@lru_cache(maxsize=1000)
def _sections(code: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    conditions = (next(filter(None, map(_CONDITION.fullmatch, part)), None) for part in parts)
    return [
        _Section(part, found and (found[1], float(found[2]))) for part, found in zip(parts, conditions, strict=True)
    ]


def _section_for(value: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """Also whether it needs a minus: a format that shows one only by red would lose it."""
    if any(section.condition for section in sections):
        for section in sections:
            if not section.condition or _COMPARE.get(section.condition[0], operator.ne)(value, section.condition[1]):
                return section, True
        return _Section(["General"], None), True
    at = 1 if value < 0 else 2 if value == 0 else 0
    if at >= len(sections) or sections[at].tokens == ["@"]:
        return sections[0], True
    return sections[at], not {"-", "("} & set("".join(map(_literal, sections[at].tokens)))


def _is_date(tokens: list[str]) -> bool:
    """Some programs leave a unit unquoted, as in 0.0 mm."""
    return not any(token in _PLACES for token in tokens) or ":" in tokens


def _date(days: float, from_1904: bool) -> str:
    moment = (datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)) + timedelta(seconds=round(days * 86400))
    return str(moment.time() if days < 1 else moment).removesuffix(" 00:00:00")


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""  # a currency, or else a colour
    return {'"': token[1:-1], "\\": token[1], "!": token[1]}.get(token[0], "")


def _decimal(number: Decimal, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _PLACES] or [0]
    point = tokens.index(".", max(places[0] - 1, 0)) if "." in tokens[max(places[0] - 1, 0) :] else len(tokens)
    end = places[-1] + 1
    while tokens[end : end + 1] == [","]:  # each shows thousands
        number, end = number.scaleb(-3), end + 1
    decimals = [at for at in places if at > point]
    whole, _, part = f"{number.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT):f}".partition(".")
    pieces = ["" if token == "," and places[0] < at < end else _literal(token) for at, token in enumerate(tokens)]
    for rank, at in enumerate(decimals):
        pieces[at] = part[rank] if tokens[at] == "0" or part[rank:].strip("0") else ""
    if decimals and not any(pieces[at] for at in decimals):
        pieces[point] = ""
    wholes = [at for at in places if at < point]
    whole = whole.lstrip("0").zfill(sum(tokens[at] == "0" for at in wholes))
    if "," in tokens[places[0] : min(point, places[-1])]:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    for at in reversed(wholes[1:]):
        whole, pieces[at] = whole[:-1], whole[-1:]
    first = wholes[0] if wholes else point
    pieces[first] = whole + ("" if wholes else pieces[first])
    return "".join(pieces)


def _scientific(number: Decimal, before: list[str], mark: str, after: list[str]) -> str:
    point = before.index(".") if "." in before else len(before)
    step = max(1, sum(token in _PLACES for token in before[:point]))
    rounded = Context(prec=sum(token in _PLACES for token in before) or 1, rounding=ROUND_HALF_UP).plus(number)
    power = rounded.adjusted() // step * step if number else 0
    sign = "-" if power < 0 else mark[1].strip("-")
    return f"{_decimal(number.scaleb(-power), before)}{mark[0]}{sign}{_decimal(Decimal(abs(power)), after)}"


def _fraction(number: Decimal, tokens: list[str]) -> str:
    plain = "".join(token if len(token) == 1 else " " if token == "\\ " else "\0" for token in tokens)
    if not (found := re.search(r"([#0?]+ )?[#?]+/(?:([#?]+)|([1-9]\d*))", plain)):
        return ""
    below = int(found[3] or Fraction(number).limit_denominator(10 ** len(found[2]) - 1).denominator)
    above = round(Fraction(number) * below)
    whole, above = divmod(above, below) if found[1] else (0, above)
    text = f"{whole or ''} {above}/{below}".strip() if above else str(whole)
    return "".join([*map(_literal, tokens[: found.start()]), text, *map(_literal, tokens[found.end() :])])
