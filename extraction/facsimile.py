"""A PDF's page as a picture, with the place of each letter on it.

It is drawn in a process of its own: pdfium is not thread-safe, and a bad file can crash it or keep it busy.
"""

import io
import os
import subprocess
import sys

import msgspec
from msgspec import Struct

from extraction.errors import PaiguError
from extraction.folding import squeeze
from extraction.readers.isolation import Watch

_LONGEST_SIDE = 2200  # pixels: small print is legible when zoomed
_MOST_LETTERS = 50_000
_SECONDS = 30

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture's width and height


class Facsimile(Struct, frozen=True):
    pages: int  # of the whole file
    picture: bytes = b""  # WebP; empty if there is no such page
    letters: str = ""  # its text, squeezed
    boxes: list[Box] = []  # one a letter


def draw_page(pdf: bytes, number: int) -> Facsimile:
    command = [sys.executable, "-P", "-m", __name__, str(number)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        Watch(child).start()
        try:
            return msgspec.msgpack.decode(child.communicate(pdf, _SECONDS)[0], type=Facsimile)
        except (subprocess.TimeoutExpired, msgspec.DecodeError) as error:
            child.kill()
            raise PaiguError("this page is damaged, or too complex to draw; open the file itself") from error


def _draw(pdf: bytes, number: int) -> Facsimile:
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    if not 1 <= number <= len(document):
        return Facsimile(len(document))
    document.init_forms()
    page = document[number - 1]
    bitmap, text = page.render(scale=_LONGEST_SIDE / max(page.get_size())), page.get_textpage()
    to_pixels = bitmap.get_posconv(page).to_bitmap  # it knows the page's rotation and crop box
    letters: list[str] = []
    boxes: list[Box] = []
    for at in range(min(text.count_chars(), _MOST_LETTERS)):
        if letter := squeeze(chr(pypdfium2.raw.FPDFText_GetUnicode(text, at))):
            left, bottom, right, top = text.get_charbox(at, loose=True)
            xs, ys = map(sorted, zip(to_pixels(left, bottom), to_pixels(right, top), strict=True))
            letters.append(letter)
            boxes.append((xs[0] / bitmap.width, ys[0] / bitmap.height, xs[1] / bitmap.width, ys[1] / bitmap.height))
    picture = io.BytesIO()
    bitmap.to_pil().save(picture, "WEBP", quality=75, method=1)
    return Facsimile(len(document), picture.getvalue(), "".join(letters), boxes)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.msgpack.encode(_draw(sys.stdin.buffer.read(), int(sys.argv[1]))))
