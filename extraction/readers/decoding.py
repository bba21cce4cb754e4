"""Bytes to text."""

from charset_normalizer import from_bytes

from extraction.errors import PaiguError

# UTF-16 only with its byte order mark: without one, a few words of GBK pass for it.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252"]


def decode(data: bytes) -> str:
    """Every line of the result ends in "\\n"."""
    # English UTF-8 with a few signs passes for Windows-1252 too, where "−5" would read "âˆ’5".
    is_utf_8 = data.decode(errors="ignore").encode() == data
    match = from_bytes(data, cp_isolation=["utf_8"] if is_utf_8 else _ENCODINGS, threshold=0.5).best()
    if match is None or "\0" in (text := str(match)):
        raise PaiguError("it is not text; save it as UTF-8 text and try again")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
