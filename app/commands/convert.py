"""`sapper convert`: a file in another format."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from app.files import blaming, load, name_of, path_of
from app.options import UsageError
from core.errors import SapperError
from core.formats.conversion import WRITERS

_EXISTS = "it exists already: give --force to overwrite it"


def run(options: Namespace) -> None:
    writer = WRITERS.get(Path(options.out).suffix.lower())
    if writer is None:
        raise UsageError(f"OUT must end in {_either(list(WRITERS))}, and {name_of(options.out)} does not")
    document = load(options.file, board=options.board, mines=options.mines)
    with blaming(options.out):
        data, left_out = writer(document)
        _write_whole(path_of(options.out), data, overwrite=options.force)
    if left_out:
        print(f"sapper: {name_of(options.out)} was written without {_either(left_out)}", file=sys.stderr)


def _write_whole(path: Path, data: bytes, *, overwrite: bool) -> None:
    """The file appears complete or not at all, so a full disk cannot cost the one that was there."""
    if os.path.lexists(path) and not overwrite:
        raise SapperError(_EXISTS)
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise SapperError("it is not an ordinary file")
    if not path.parent.is_dir():
        raise SapperError("its folder does not exist")
    draft = path.with_name(f".sapper-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            if not overwrite:  # it appeared while the draft was being written
                raise SapperError(_EXISTS)
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _either(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}" if len(items) > 1 else items[0]
