"""`sapper import`: adds replays to the history, lists the imports, or takes one back."""

import json
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from app.cli.options import MAX_COUNT, UsageError, add_json, add_number_option
from app.cli.signals import exit_on_signal, signal_handler
from app.cli.stderr import print_notice, progress_line
from app.store.config.arbiter import ArbiterSetup
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.store.config.preferences_file import PreferencesFile
from app.store.disk import config_folder, data_folder
from app.store.history.history import History
from app.store.imports.batches import Batch, Batches
from app.store.imports.importing import ImportRun, NoEarlierImport
from app.wording import arbiter
from app.wording import imports as words
from app.wording.time_left import TimeLeft
from core.errors import Malformed

_LAST_IMPORT = 0  # imports are numbered from 1
_PATH_HELP = (
    "a replay, a record, or a folder to search; default: what is new in the folders of earlier imports"
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help=_PATH_HELP)
    parser.add_argument("--as-me", action="store_true", help="they are your own games")
    add_json(parser)
    earlier = parser.add_argument_group("instead of importing").add_mutually_exclusive_group()
    earlier.add_argument("--list", action="store_true", help="list earlier imports")
    earlier.add_argument("--like-arbiter", action="store_true", help="switch to Arbiter's rules")
    add_number_option(
        earlier,
        "undo",
        1,
        MAX_COUNT,
        nargs="?",
        const=_LAST_IMPORT,
        help="take an import back; default: the last",
    )


def run(options: Namespace) -> int | None:
    if options.like_arbiter:
        if options.paths or options.as_me or options.json:
            raise UsageError("--like-arbiter stands alone: import the games first")
        _set_up_like_arbiter()
        return None
    if not options.list and options.undo is None:
        if options.as_me and not options.paths:
            raise UsageError("--as-me needs a PATH: with none, each folder keeps its owner")
        return _import(options)
    if options.paths or options.as_me:
        raise UsageError("--list and --undo take no PATH and no --as-me")
    if options.list:
        _list_imports(options)
    else:
        _undo_import(options)
    return None


def _import(options: Namespace) -> int:
    """Import the paths and report on it, even after Ctrl+C. Return the exit status."""
    importer = ImportRun(data_folder(), options.paths, as_me=options.as_me)
    history = History(data_folder(), print_notice, explain_wait=lambda _: None)
    try:
        with signal_handler(exit_on_signal, signal.SIGTERM), progress_line() as show:
            importer.run(history, _progress_callback(importer, show))
    except NoEarlierImport as error:
        raise UsageError(f"{error}: give a replay or a folder (see sapper import --help)") from None
    except KeyboardInterrupt:
        _print_result(importer, options)
        raise
    _print_result(importer, options)
    if importer.is_update:
        return 0 if importer.folders else 1
    return 0 if importer.imported or importer.corrected or importer.duplicates else 1


def _progress_callback(importer: ImportRun, show: Callable[[str], None]) -> Callable[[], None]:
    """Return a function that names the files refused since its last call, and shows the progress."""
    reported = 0
    time_left = TimeLeft()

    def watch() -> None:
        nonlocal reported
        for refused in importer.refused[reported:]:
            show("")
            print_notice(words.refusal(refused))
        reported = len(importer.refused)
        show(words.progress(importer, time_left))

    return watch


def _print_result(importer: ImportRun, options: Namespace) -> None:
    if options.json:
        counts = {"imported": importer.imported, "duplicates": importer.duplicates}
        refused = [each._asdict() for each in importer.refused]
        facts: dict[str, Any] = {
            **counts,
            "refused": refused,
            "other_files": importer.other_files,
            "import": importer.number,
        }
        facts["corrected"] = importer.corrected
        if importer.is_update:
            facts["folders"] = importer.folders
            facts["missing_folders"] = importer.missing_folders
            facts["refused_before"] = importer.refused_before
            facts["unfinished_files"] = importer.unfinished_files
        print(json.dumps(facts))
        return
    print(*words.outcome(importer), sep="\n")
    if importer.imported:
        print(f"To take this back: sapper import --undo {importer.number}")
    if importer.offers_arbiter_setup and _is_setup_needed():
        print(f"Arbiter has {arbiter.DIFFERENCES}.")
        print("To play that way here: sapper import --like-arbiter")
    if importer.is_update:
        return
    if importer.duplicates and any(
        batch.as_me != importer.as_me for batch in Batches(data_folder()).listed()
    ):
        print("A skipped game keeps its owner. To change that, first take back the import that has it.")
        print("To find that import: sapper import --list")


def _preferences_file() -> PreferencesFile:
    from app.tui.compat.key_names import parse_key  # noqa: PLC0415 (Textual is slow to import)

    return PreferencesFile(config_folder(), parse_key)


def _is_setup_needed() -> bool:
    try:
        return ArbiterSetup.of(_preferences_file().load(), load_choice(data_folder())).is_needed
    except Malformed:  # `--like-arbiter` will say what is wrong with the file
        return True


def _set_up_like_arbiter() -> None:
    file = _preferences_file()
    preferences = file.load()
    setup = ArbiterSetup.of(preferences, load_choice(data_folder()))
    file.save(setup.preferences)
    save_choice(data_folder(), GameChoice(setup.after))
    print(*arbiter.changes(setup, preferences.keymap), sep="\n")


def _list_imports(options: Namespace) -> None:
    batches = Batches(data_folder()).listed()
    if options.json:
        print(json.dumps({"imports": [_batch_as_json(batch) for batch in batches]}))
    elif not batches:
        print("Nothing has been imported.")
    else:
        print(*map(words.entry, batches), sep="\n")


def _undo_import(options: Namespace) -> None:
    result = Batches(data_folder()).take_back(None if options.undo == _LAST_IMPORT else options.undo)
    if options.json:
        moved_to = result.moved_to and str(result.moved_to)
        facts = _batch_as_json(result.batch) | {
            "games": result.games,
            "kept": result.kept,
            "moved_to": moved_to,
        }
        print(json.dumps(facts))
    else:
        print(words.taken_back(result))


def _batch_as_json(batch: Batch) -> dict[str, Any]:
    return {
        "import": batch.number,
        "games": batch.games,
        "date": batch.date and f"{batch.date:%Y-%m-%dT%H:%M:%SZ}",
        "paths": batch.sources,
        "as_me": batch.as_me,
        "finished": batch.finished,
    }
