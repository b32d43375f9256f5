"""The `sapper` command: it finds what was asked for, and turns errors into one line and a status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from app.cli.options import UsageError, parse
from app.cli.stderr import remark
from core.errors import SapperError


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        return _fail("standard output is closed", 1)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name or a typed word may not fit its encoding
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        status: int | None = import_module(f"app.cli.commands.{options.command}").run(options)
        sys.stdout.flush()
    except UsageError as error:
        return _fail(str(error), 2)
    except SapperError as error:
        return _fail(str(error), 1)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", 1)
    except KeyboardInterrupt:
        return 130
    return status or 0


def _fail(message: str, status: int) -> int:
    remark(message)
    return status
