"""Reading the FILE of a command."""

from argparse import Namespace

from app.cli.stderr import remark
from app.store.sources.loading import load
from app.store.sources.names import name_of
from core.formats.document import Document


def read_file(options: Namespace, *, fragment: bool = False) -> Document:
    return read_source(options.file, board=options.board, mines=options.mines, fragment=fragment)


def read_source(
    source: str, *, board: int | None = None, mines: int | None = None, fragment: bool = False
) -> Document:
    """Where anything had to be guessed or skipped, one line on standard error says how it was read."""
    document = load(source, board=board, mines=mines, fragment=fragment)
    if document.notes:
        remark(f"{name_of(source)}: {document.how_read}")
    return document
