"""Scans and photos of pages."""

import io
from collections.abc import Iterator

from PIL import Image, ImageOps, ImageSequence

from extraction.errors import PaiguError
from extraction.readers.blocks import PagesRead, Yielded
from extraction.readers.limits import MAX_PIXELS, check_pages
from extraction.readers.pages import ocr
from extraction.readers.pages.flow import flow

Image.MAX_IMAGE_PIXELS = None  # checked below, with a message that a user can act on


def read(data: bytes) -> Iterator[Yielded]:
    picture = Image.open(io.BytesIO(data))
    if not ocr.is_installed():
        raise PaiguError(f"it is a picture; {ocr.HOW_TO_INSTALL}")
    total = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1  # a photo's second frame is a preview
    check_pages(total)
    pages = []
    for number, frame in zip(range(1, total + 1), ImageSequence.Iterator(picture), strict=False):
        if frame.width * frame.height > MAX_PIXELS:
            raise PaiguError(f"it has more than {MAX_PIXELS // 10**6} million pixels; scale it down")
        pages.append(ocr.recognise(ImageOps.exif_transpose(frame), number))
        yield PagesRead(number, total)
    yield from flow(pages)
