"""Writing a whole file so that no reader, and no crash, ever finds half of it."""

import os
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    path = path.resolve()  # a link, as to a folder of dotfiles, must stay a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
