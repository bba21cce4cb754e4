"""Whatever a document prints to name one thing (a code, a task, a parameter, a part), and the ways people type it.

No grammar of codes is assumed. A printed identifier and a typed one each give keys, and match where they share one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.equipment import is_quantity
from extraction.folding import fold

_RUN = r"[a-z0-9]+"
# 243 121 00 is one identifier, and so are F2.04 and 8013[4].
_TOKEN = re.compile(
    rf"(?<![a-z0-9])(?:\d{{2,4}}(?: \d{{2,4}}){{1,4}}(?![a-z0-9.\-])|{_RUN}(?:[-._]{_RUN})*(?: ?\[\d+\])?)"
)
_PART = re.compile(r"[a-z]+|\d+")
_HEXADECIMAL = re.compile(r"0x([0-9a-f]+)|(\d[0-9a-f]*)h")
_PREFIX = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{1,4}[ /]\Z")
_TO = r" ?(?:[-–—~至到]|\.\.+|to) ?"
_RANGES = [
    re.compile(rf"(?<![a-z0-9.\-]){pattern}(?![0-9a-z]|[.\-]\d)")
    for pattern in (
        rf"(0x)([0-9a-f]{{1,8}}){_TO}0x([0-9a-f]{{1,8}})",
        rf"((?!0x)[a-z]{{1,4}}[-./]?|\d+ ?\[)(\d{{1,6}}){_TO}(?:\1)?(\d{{1,6}})",
        rf"((?:[a-z]{{1,4}} ?)??\d{{1,4}}[-.])(\d{{2,6}}){_TO}\1(\d{{2,6}})",
    )
]
_BARE_RANGE = re.compile(r"\W*()(\d{1,6}) ?[-–~] ?(\d{1,6}) ?(?:[|:]|$)")
_LIST_LABEL = re.compile(r"\W*\w{1,2}(?:[.)、](?!\d))|\d{1,2}(?:\.\d{1,2})+ ")
_MNEMONIC = re.compile(r"\W*([A-Za-z][A-Za-z0-9]{1,4})(?: ?[|:]| [^a-z]|$)")
_WITH_SUBCODE = re.compile(r"([a-z]*-?\d{3,})(?:[ \-]\d{1,3}| ?\[\d+\])")
_SEVEN_SEGMENT = re.compile(r"[a-z]*0[a-z]+\d?")
_LONGEST_RANGE = 300
_LONGEST = 40
_HEAD = 14  # characters of a line within which an identifier opens it: "Alarm No. 25050"
NUMBER_OF = "~"  # begins the key for the bare number of an identifier with letters


class Identifier(NamedTuple):
    start: int
    end: int
    keys: frozenset[str]
    loose: frozenset[str]  # these match too, but for a prefix that only one side has
    digits: int


def typed_identifiers(folded: str) -> Iterator[Identifier]:
    for token in _tokens(folded):
        keys, parts = _keys(token[0]), _PART.findall(token[0])
        loose = {NUMBER_OF + key for key in keys} if parts[0].isdigit() else _keys(_number(token[0]))
        if code := _WITH_SUBCODE.fullmatch(token[0]):
            loose |= {prefix + key for key in _keys(code[1]) for prefix in ("", NUMBER_OF)}
        if prefix := _PREFIX.search(folded, max(0, token.start() - 5), token.start()):
            keys |= _keys(prefix[0] + token[0])
        if _SEVEN_SEGMENT.fullmatch(token[0]):
            keys.add(mnemonic_key(token[0]))
        yield Identifier(*token.span(), frozenset(keys), frozenset(loose), sum(map(str.isdigit, token[0])))


def with_subcode(code: Identifier, subcode: Identifier, folded: str) -> Identifier:
    """Two that were typed apart, "8011 subcode 15", as one."""
    keys = _keys(f"{folded[code.start : code.end]} {folded[subcode.start : subcode.end]}")
    return Identifier(code.start, subcode.end, frozenset(keys), code.keys, code.digits + subcode.digits)


def printed_keys(text: str) -> set[str]:
    """Of all the identifiers in a text. A number of one or two digits is too common to be one by itself."""
    return {
        key
        for key in _printed(text, len(text))
        if len(key.lstrip(NUMBER_OF)) > 2 or not key[-1].isdigit() or key[0].isalpha()
    }


def opening_keys(line: str) -> set[str]:
    """Of the identifier that opens a line or a row, and so is what that line is about."""
    if label := _LIST_LABEL.match(fold(line)):
        line = line[label.end() :]
    keys = _printed(line[: _HEAD + _LONGEST], _HEAD) | _members(_BARE_RANGE.match(fold(line)))
    if (word := _MNEMONIC.match(line)) and not (word[1].istitle() or word[1].islower()):
        keys.add(mnemonic_key(word[1]))
    return keys


def name_keys(name: str) -> set[str]:
    """Of a heading or a code, in which even a short number counts."""
    label = _LIST_LABEL.match(fold(name))
    return opening_keys(name) | _printed(name[label.end() :] if label else name, len(name))


def mnemonic_key(word: str) -> str:
    """A seven-segment display has one sign for O and 0."""
    return fold(word).replace("o", "0")


def _tokens(folded: str) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(folded):
        if (
            len(token[0]) <= _LONGEST
            and not token[0].isalpha()
            and re.search(r"\d", token[0])
            and not is_quantity(token[0])
        ):
            yield token


def _printed(text: str, before: int) -> set[str]:
    folded, keys = fold(text), set()
    for token in _tokens(folded):
        if token.start() > before:
            break
        own = _keys(token[0])
        if number := _number(token[0]):
            own |= {NUMBER_OF + key for key in _keys(number)}
        elif (prefix := _PREFIX.search(text, max(0, token.start() - 5), token.start())) and prefix[0].isupper():
            own |= _keys(fold(prefix[0]) + token[0])
        # Numbers that only stand side by side, a code and its subcode, and a code after a word or before one.
        pieces = (
            re.findall(r"\d+", token[0]) if re.search(r"[ \[]", token[0]) else re.split(r"-?[a-z]{5,}-?|_", token[0])
        )
        keys |= own.union(*(_keys(piece) for piece in pieces if piece != token[0] and re.search(r"\d", piece)))
    return keys.union(
        *(_members(found) for shape in _RANGES for found in shape.finditer(folded) if found.start() <= before)
    )


def _members(found: re.Match[str] | None) -> set[str]:
    if not found or len(found[3]) < len(found[2]):
        return set()
    base, form = (16, "x") if found[1] == "0x" else (10, "d")
    members = range(int(found[2], base), int(found[3], base) + 1)
    numbers = [f"{number:0{len(found[2])}{form}}" for number in members] if 1 < len(members) <= _LONGEST_RANGE else []
    keys = {key for number in numbers for key in _keys(found[1] + number)}
    mark = NUMBER_OF if found[1][:1].isalpha() else ""
    return keys if re.search(r"\d[-.]$", found[1]) else keys | {mark + _unpadded(number) for number in numbers}


def _number(token: str) -> str:
    """What follows the letters that it begins with."""
    return re.sub(r"^[a-z]+[-._]?", "", token) if re.match(r"[a-z]+[-._]?\d", token) else ""


def _keys(token: str) -> set[str]:
    if hexadecimal := _HEXADECIMAL.fullmatch(token):
        digits = _unpadded(hexadecimal[1] or hexadecimal[2])
        return {digits, f"0x{digits}"}
    if not (parts := _PART.findall(token)):
        return set()
    keys = {".".join(map(_unpadded, parts))}
    if not re.fullmatch(r"\d+\.\d+", token):  # 2.5 is not 25
        keys.add(_unpadded("".join(parts)))
    return keys


def _unpadded(number: str) -> str:
    return number.lstrip("0") or "0"
