"""The `sapper` command: runs the command that is named, and reports its errors."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from app.cli.options import UsageError, parse
from app.cli.stderr import print_notice
from core.errors import SapperError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. An error is printed as one line, never a traceback."""
    if sys.stdout is None:
        return _fail("standard output is closed", 1)
    _set_up_streams()
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        status: int | None = import_module(f"app.cli.commands.{options.command}").run(options)
        sys.stdout.flush()
    except UsageError as error:
        return _fail(str(error), 2)
    except SapperError as error:
        return _fail(str(error), 1)
    except OSError as error:
        if _is_broken_pipe(error):
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", 1)
    except KeyboardInterrupt:
        return 130
    return status or 0


def _set_up_streams() -> None:
    """Make the standard streams able to carry any text, without an encoding error."""
    # Windows gives files and pipes its ANSI code page, which lacks most of the world's letters.
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name or a typed word may not fit its encoding


def _is_broken_pipe(error: OSError) -> bool:
    """Return whether the error means that the reader of standard output has gone, as `head` does."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows says only "Invalid argument". It says that of a bad file name too, but then names the file.
    could_be_a_write = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return could_be_a_write and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)


def _fail(message: str, status: int) -> int:
    print_notice(message)
    return status
