"""`sapper` with no command: resumes the unfinished game, or starts a new one."""

from argparse import Action, ArgumentParser, Namespace

from app.cli import launch
from app.cli.board_options import add_board, board_settings, check_before_playing, has_board_options
from app.cli.options import UsageError, add_aids, add_display_options, add_text_or_spoken
from app.cli.stderr import search_progress
from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.store.config.last_choice import GameChoice, save_choice
from app.store.disk import data_folder
from core.errors import SapperError

_NOTHING_TO_RESUME = "there is no unfinished game to resume, or another Sapper is playing it"


class _VersionAction(Action):
    """The action of `--version`, which looks the version up only when it is asked for."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print("sapper", version("sapper"))
        parser.exit()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action=_VersionAction, nargs=0, help="show the version and exit")
    add_text_or_spoken(parser, "; it starts a new game, unless --resume is given")
    parser.add_argument("--resume", action="store_true", help="continue the unfinished game")
    add_display_options(parser)
    add_aids(parser)
    add_board(parser)


def run(options: Namespace) -> int:
    has_chosen_board = has_board_options(options)
    if has_chosen_board and options.resume:
        raise UsageError("--resume continues a game as it was, so it takes no board option")
    settings = board_settings(options)
    check_before_playing(settings)
    if not (options.text or options.spoken):
        launch.require_terminal()
    in_play = GamesInPlay(data_folder())
    if options.resume:
        if not in_play.resume():
            raise SapperError(next(iter(in_play.warnings), _NOTHING_TO_RESUME))
    elif has_chosen_board or options.text:
        with search_progress() as watch:
            in_play.begin(new_records.from_settings(settings, watch))
    else:
        in_play.resume_or_deal()
    if options.text:
        return launch.play_lines(in_play, options)
    if has_chosen_board:
        save_choice(in_play.folder, GameChoice(settings, options.mines or ""))
    if options.spoken:
        return launch.play_spoken(in_play, options)
    return launch.play_screen(in_play, options)
