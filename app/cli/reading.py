"""Reading the FILE of a command."""

from argparse import Namespace

from app.cli.stderr import remark
from app.store.sources.loading import load
from app.store.sources.names import name_of
from core.formats.document import Document


def read_file(options: Namespace, *, fragment: bool = False) -> Document:
    """Where the notation had to be guessed, one line on standard error says how it was read."""
    document = load(options.file, board=options.board, mines=options.mines, fragment=fragment)
    if document.notes:
        remark(f"{name_of(options.file)}: {document.how_read}")
    return document
