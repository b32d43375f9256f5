"""The monkey's ways from the game to each screen, which chance alone would seldom take."""

from dataclasses import replace
from typing import NamedTuple

from app.play import new_records
from app.store.disk import data_folder
from app.store.imports.importing import ImportRun
from core import Settings
from core.coach.stretches.kind import StretchKind
from tests.support.coached_games import saved
from tests.support.misreading import save_boardless_picture, save_picture
from tests.support.replays import replay_folder
from tests.support.saved_games import LOSS, WIN, store
from tests.support.stretches import missed_chord

BEGINNER = Settings(seed=5)
LOSE = "home pagedown space right space"  # on that board, a safe cell and then a mine
SLOW_TO_FIND = Settings(16, 30, 99, three_bv=(105, 106), no_guess=True)
DEEPEST_STACK = 8


class Trip(NamedTuple):
    screen: str
    keys: str
    game: Settings | None = None  # it begins first, where the trip needs a known game
    stretches: StretchKind | None = None  # they open first, as they would from a finding of the report


TRIPS = [
    Trip("GameScreen", "v r space G"),
    Trip("GameScreen", "v r space X"),
    Trip("GameScreen", "r space X"),
    Trip("NewGameDialog", "n"),
    Trip("SearchDialog", "space", SLOW_TO_FIND),
    Trip("DailyDialog", "y"),
    Trip("DailyHelpDialog", "y end enter i"),
    Trip("RaceDialog", f"space {LOSE} v r space {LOSE} W", BEGINNER),
    Trip("QuitDialog", "space q", BEGINNER),
    Trip("ManualCopyDialog", "c c"),
    Trip("OpenDialog", "O"),
    Trip("PastImportsDialog", "I"),
    Trip("TakeBackDialog", "I right enter"),
    Trip("ImportSourceDialog", "I enter"),
    Trip("ImportDialog", "I enter r e p down enter enter"),
    Trip("ExportDialog", "E"),
    Trip("ExportDialog", "v E"),
    Trip("PreferencesDialog", "comma"),
    Trip("CommandMenu", "colon"),
    Trip("HelpDialog", "question_mark"),
    Trip("AnalysisScreen", "a"),
    Trip("AnalysisScreen", "a 1 2"),
    Trip("AnalysisScreen", "v a"),
    Trip("ShapeDialog", "a b"),
    Trip("AnalysisScreen", "O s h o down enter 7 a m", BEGINNER),
    Trip("CheckDialog", "O s h o down enter v", BEGINNER),
    Trip("ShapeDialog", "O s h o down enter b", BEGINNER),
    Trip("PictureSizeDialog", "O w a l down enter", BEGINNER),
    Trip("SaveDialog", "a S"),
    Trip("DrillScreen", "r d pageup space"),
    Trip("DrillScreen", "r d pagedown up up up space tab"),
    Trip("DrillScreen", "r d c space"),
    Trip("StretchScreen", "space", stretches=StretchKind.CHORDS),
    Trip("StretchScreen", "space up home f right space", stretches=StretchKind.CHORDS),
    Trip("StretchScreen", "space", stretches=StretchKind.PATH),
    Trip("PuzzleScreen", "P left_square_bracket i i i tab space"),
    Trip("PuzzleScreen", "P"),
    Trip("CourseScreen", "r d"),
    Trip("HistoryScreen", "s"),
    Trip("HistoryScreen", "s tab"),
    Trip("HistoryScreen", "s tab tab"),
    Trip("HistoryScreen", "s tab tab tab"),
    Trip("HistoryScreen", "s shift+tab"),
    Trip("FilterDialog", "s f"),
    Trip("ReplayScreen", "s enter"),
    Trip("ReplayScreen", "v"),
    Trip("SummaryDialog", "v v"),
    Trip("FiguresDialog", "v number_sign"),
]


def furnish(folder):
    """Put in some games to look back on, and some files to open and import."""
    for minute, moves in enumerate([WIN, LOSS] * 4):
        store(moves, minute=minute)
    saved(missed_chord())
    replay_folder(folder / "replays")
    save_picture(folder / "shot.png")
    save_boardless_picture(folder / "wall.png")
    (folder / "position.txt").write_text("3\n01##\n01##\n12##\n####\n")


def import_the_replays(history):
    """There is then an import to take back."""
    ImportRun(data_folder(), ["replays"], as_me=False).run(history, lambda: None)


def choose_a_trip(chance, reached):
    """Screens that the run has not reached yet are favoured."""
    wanted = [trip for trip in TRIPS if trip.screen not in reached]
    return chance.choice(wanted if wanted and chance.random() < 0.8 else TRIPS)


async def take_a_trip(player, trip):
    app = player.app
    for _ in range(DEEPEST_STACK):
        if app.screen is not app.game_screen:
            await player.keys("escape")
    was_inline = app.jobs.inline
    if trip.game:
        app.use_preferences(replace(app.preferences, confirm_quit=True))
        app.game_screen.begin(new_records.from_settings(trip.game))
        app.jobs.inline = trip.game is not SLOW_TO_FIND  # a search on this thread would end unseen
    if trip.stretches:
        await app.push_screen(app.navigator.drill_screen(course=trip.stretches))
        await player.until(lambda: "Looking" not in player.text)
    for key in trip.keys.split():
        player.clock.now += 0.5
        await player.keys(key)
        await player.pilot.pause(0.02)  # for a screen that a job is loading
    app.jobs.inline = was_inline
