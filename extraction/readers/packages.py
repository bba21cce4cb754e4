"""The XML parts of a zipped office file."""

import io
import posixpath
import zipfile
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element

from extraction.readers.limits import check_unpacked_size

ZIP, OLE = b"PK", b"\xd0\xcf"  # how the newer and the older office files begin


class Package:
    def __init__(self, data: bytes) -> None:
        check_unpacked_size(data)
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    def root(self, part: str) -> _Element:
        return parse(self._archive.read(self._names[part.lower()]))

    def stream(self, part: str, *names: str) -> Iterator[_Element]:
        """The elements of these names, each forgotten when the next is asked for."""
        with self._archive.open(self._names[part.lower()]) as file:
            for _, element in etree.iterparse(file, tag=[f"{{*}}{name}" for name in names], resolve_entities=False):
                yield element
                element.clear()

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that this one refers to, by the id of the reference. "" is the package itself."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self:
            return {}
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            for link in self.root(listing)
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def only(self, part: str, kind: str) -> str:
        return next(iter(self.related(part, kind).values()), "")


def parse(markup: bytes) -> _Element:
    return etree.fromstring(markup, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def name_of(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: _Element | None, name: str, default: str = "") -> str:
    """In whichever namespace: strict and transitional files differ in theirs. Of two, the last."""
    items = [] if element is None else element.items()
    return next((value for key, value in reversed(items) if key.rpartition("}")[2] == name), default)
