"""Bytes to text and back, so that a line that is not changed keeps its exact bytes."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from rps_desktop.errors import NotALog
from rps_desktop.language import _

WESTERN = "cp1252"
# What "surrogateescape" makes of a byte that is not valid in the encoding.
STRAY_BYTE = re.compile("[\udc80-\udcff]")

_MARK = "\N{BYTE ORDER MARK}"


class Encoding(NamedTuple):
    """How a file's text is stored."""

    codec: str
    mark: bytes = b""

    def lines(self, data: bytes) -> Iterator[str]:
        """The lines of a file, one at a time, each with its line end. Raises `NotALog`."""
        body = io.BytesIO(data)
        body.seek(len(self.mark))
        try:
            yield from io.TextIOWrapper(body, self.codec, "surrogateescape", newline="")
        except UnicodeDecodeError:
            cause = _("it begins as {encoding} text but is not", encoding=self.codec.upper())
            raise NotALog(cause) from None

    def encode(self, text: str) -> bytes:
        """The bytes of a whole file."""
        return self.mark + text.encode(self.codec, "surrogateescape")


# Files without any text. The library would warn of damage, or overlook the mark.
_EMPTY_FILES = {
    b"": "utf-8",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
}


def encoding_of(data: bytes) -> Encoding:
    """The encoding of a file's byte order mark, or else UTF-8, or else Western."""
    if data in _EMPTY_FILES:
        return Encoding(_EMPTY_FILES[data], mark=data)
    # Latin-1 stands in for Windows-1252 because it takes any byte, so nothing is left to guess.
    found = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"])
    if marked := found.detector.sniffed_encoding:
        return Encoding(codecs.lookup(marked).name, _MARK.encode(marked))
    return Encoding("utf-8" if found.original_encoding == "utf-8" else WESTERN)


def utf_8_for(text: str) -> Encoding:
    """Excel needs the mark to read more than ASCII, but behind one it ignores a line `sep=`."""
    is_marked = not text.isascii() and not re.match(r'"?sep=.\W*?[\r\n]', text, re.IGNORECASE)
    return Encoding("utf-8", codecs.BOM_UTF8 if is_marked else b"")
