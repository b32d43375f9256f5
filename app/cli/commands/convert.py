"""`sapper convert`: writes a board or a game in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.cli.file_argument import add_file, read_file
from app.cli.options import UsageError
from app.cli.stderr import print_notice
from app.store.disk import replace_file
from app.store.sources.names import name_of, naming_errors, plain_path
from app.store.sources.writing import AlreadyExists, writable_path
from app.wording.numbers import listed
from app.wording.screenshots import covered_doubts
from core.errors import SapperError, quoted
from core.formats.conversion import WRITERS

_EXTENSIONS = listed(list(WRITERS), "or", most=len(WRITERS))


def add_options(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("out", metavar="OUT", help=f"the file to write, which ends in {_EXTENSIONS}")
    parser.add_argument("--force", action="store_true", help="overwrite OUT")


def run(options: Namespace) -> None:
    writer = WRITERS.get(Path(options.out).suffix.lower())
    if writer is None:
        raise UsageError(f"OUT must end in {_EXTENSIONS}, and {quoted(options.out)} does not")
    document = read_file(options)
    with naming_errors(options.out):
        data, left_out = writer(document)
        _write(plain_path(options.out), data, overwrite=options.force)
    if document.view and document.view.doubtful:
        print_notice(f"{name_of(options.out)}: {covered_doubts(document.view.doubtful)}")
    if left_out:
        print_notice(
            f"{name_of(options.out)} was written without {listed(left_out, 'or', most=len(left_out))}"
        )


def _write(path: Path, data: bytes, *, overwrite: bool) -> None:
    try:
        replace_file(writable_path(path, overwrite=overwrite), data)
    except AlreadyExists as error:
        raise SapperError(f"{error}: give --force to overwrite it") from None
