"""The lines that another program sends, each as soon as it has come."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO

from app.store.disk import MAX_BYTES
from app.store.sources.names import naming_errors, path_of
from core.errors import SapperError

LONGEST_LINE = 4 * 2**20  # a board of 1000 x 1000 fits, even with its cells spaced out


def batch_lines(source: str) -> Iterator[str | None]:
    """Yield the lines that are not blank. None stands for one that is too long."""
    with naming_errors(source):
        if source == "-" and sys.stdin is None:
            raise SapperError("it is closed")
        with nullcontext(sys.stdin.buffer) if source == "-" else path_of(source).open("rb") as stream:
            yield from (line for line in _decoded(stream) if line is None or line.strip("\ufeff\x1a \t"))


def _decoded(stream: IO[bytes]) -> Iterator[str | None]:
    """Yield each line as text, or None for one that is longer than `LONGEST_LINE`."""
    data = stream.readline(LONGEST_LINE)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell saves a file
        data += stream.read(MAX_BYTES)
        if stream.read(1):
            raise SapperError(f"UTF-16 is read only up to {MAX_BYTES // 2**20} MB: save it as UTF-8")
        yield from data.decode("utf-16", "replace").splitlines()
        return
    while data:
        if len(data) < LONGEST_LINE:
            yield from (line.decode("utf-8", "replace") for line in data.splitlines())
        else:
            yield None
            while data and not data.endswith(b"\n"):
                data = stream.readline(LONGEST_LINE)
        data = stream.readline(LONGEST_LINE)
