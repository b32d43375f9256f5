"""No screen or dialog cuts off its text at 80 x 24, or needs a key. Each has a scene, at its fullest."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import pytest
from textual.widgets import Static

from app.jobs import Job
from app.play import calendar
from app.play.position_draft import PositionDraft
from app.store.sources.loading import load
from app.tui.analysis.screen import AnalysisScreen
from app.tui.game.search import SearchDialog
from app.tui.widgets.dialog import Dialog
from core import Cell, Game, Settings
from core.coach.drills.drill import Grade
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import PRACTICE_DRILLS, Attempt
from core.coach.stretches.kind import StretchKind
from core.settings import MAX_SEED
from tests.support.coached_games import saved
from tests.support.course import log
from tests.support.cut_off import cut_off
from tests.support.misreading import save_boardless_picture, save_picture
from tests.support.mouse_alone import mouse_faults
from tests.support.puzzles import solution
from tests.support.replays import replay_folder
from tests.support.saved_games import BEGUN, LOSS, WIN, store
from tests.support.screens import every_screen
from tests.support.steps import take_steps
from tests.support.stretches import missed_chord
from tests.support.styles import overruled, stale_layout

BEGINNER, EXPERT = Settings(seed=5), Settings(16, 30, 99, seed=103)
LARGEST = Settings(1000, 1000, 200_000, seed=MAX_SEED)


class Scene(NamedTuple):
    screen: str  # the class that is on top at the end
    steps: str
    settings: Settings = BEGINNER
    page: Callable | None = None  # makes a screen that no key opens
    prepare: Callable | None = None  # makes the files that the steps need


def a_position(app):
    return AnalysisScreen(
        app.context,
        PositionDraft.of(Game(Settings(16, 30, 99, seed=103, start=Cell(8, 15))).snapshot),
        with_odds=True,
    )


def a_screenshot(app):
    save_picture(size=(16, 30), scene="bare")
    draft = PositionDraft.of_document(load("shot.png"))
    return AnalysisScreen(app.context, replace(draft, doubtful=frozenset(Cell(15, at) for at in range(30))))


def stretches_of(kind):
    return lambda app: app.navigator.drill_screen(course=StretchKind(kind))


def puzzle(number):
    return lambda app: app.navigator.puzzle_screen(number)


def drills_on(course):
    return lambda app: app.navigator.drill_screen(course=course)


def a_finished_practice():
    missed = replace(LESSONS[1], grade=Grade.ONE_NUMBER, source="generated")
    log(*[Attempt(missed, False, 900, day=calendar.today(), daily=True)] * PRACTICE_DRILLS)


def a_missed_chord():
    saved(missed_chord())


def a_search_that_lasts(app):
    app.jobs.start = lambda *_, **__: Job()
    return SearchDialog(app.jobs, app.in_play.current, Cell(0, 0))


def arbiter_replays():
    replay_folder("replays", program="Arbiter")


def replays_and_a_bad_file():
    (replay_folder("replays") / "a name that is long enough to need a second line.avf").write_bytes(b"\0\1")


SCENES = {
    "first launch": Scene("GameScreen", ""),
    "the largest board and seed": Scene("GameScreen", "space m c", LARGEST),
    "a proof": Scene("GameScreen", "9P i i i t", EXPERT),
    "the odds": Scene("GameScreen", "9P o tab", EXPERT),
    "a punishment": Scene("GameScreen", "9P 1A", Settings(16, 30, 99, seed=103, fair=True, strict=True)),
    "paused": Scene("GameScreen", "5E p"),
    "a loss with a notice": Scene("GameScreen", "5E 1C c"),
    "a win with a notice": Scene("GameScreen", "5E sweep c"),
    "the Expert daily, copied": Scene("GameScreen", "y enter sweep c", EXPERT),
    "a step of a loss's proof": Scene("GameScreen", "5E 1C i"),
    "help on the daily board": Scene("DailyHelpDialog", "y enter i"),
    "text to select": Scene("ManualCopyDialog", "5E 1C c c"),
    "new game": Scene("NewGameDialog", "n"),
    "a bad seed": Scene("NewGameDialog", "n down down down down =x"),
    "a bad range of 3BV": Scene("NewGameDialog", f"n {'down ' * 8}enter {'down ' * 5}={'x' * 14}"),
    "a board of one cell": Scene("NewGameDialog", "n down =1 down =1"),
    "every field wrong": Scene("NewGameDialog", f"n down ={'x' * 14} down ={'x' * 14} down down ={'9' * 20}"),
    "too many mines": Scene("NewGameDialog", "n down =1000 down =1000 down =100% down =x"),
    "more rules": Scene("NewGameDialog", "n up up up enter down"),
    "daily": Scene("DailyDialog", "y enter sweep y"),
    "search": Scene("SearchDialog", "", page=a_search_that_lasts),
    "open": Scene("OpenDialog", "O"),
    "no such file": Scene("OpenDialog", "O =no/such/name.rawvf enter"),
    "a folder to import": Scene("ImportSourceDialog", "I =./"),
    "whose games": Scene("ImportDialog", "I =./ enter"),
    "an import's outcome": Scene("ImportDialog", "I =./ enter enter", prepare=replays_and_a_bad_file),
    "the offer of Arbiter's rules": Scene("ImportDialog", "I =./ enter enter", prepare=arbiter_replays),
    "Arbiter's rules set up": Scene("ImportDialog", "space I =./ enter enter a", prepare=arbiter_replays),
    "no folder to add from": Scene("ImportDialog", "s i"),
    "nothing new": Scene("ImportDialog", "I =./ enter enter enter s i", prepare=replays_and_a_bad_file),
    "imports": Scene("PastImportsDialog", "I =./ enter enter enter I", prepare=replays_and_a_bad_file),
    "taking back": Scene(
        "TakeBackDialog", "I =./ enter enter enter I right enter", prepare=replays_and_a_bad_file
    ),
    "export": Scene("ExportDialog", "5E 1C E"),
    "an export that fails": Scene("ExportDialog", "5E E down =no/such/name enter"),
    "figures": Scene("FiguresDialog", "5E -1A 1C #"),
    "a win's figures in a replay": Scene("FiguresDialog", "5E sweep v #"),
    "quit": Scene("QuitDialog", "5E q"),
    "help": Scene("HelpDialog", "?"),
    "help in a review": Scene("HelpDialog", "5E 1C v ?"),
    "menu": Scene("CommandMenu", ":"),
    "preferences": Scene("PreferencesDialog", ","),
    "history": Scene("HistoryScreen", "space s", Settings(seed=7)),
    "history of all boards": Scene("HistoryScreen", "space s left", Settings(seed=7)),
    "charts": Scene("HistoryScreen", "s tab"),
    "bests": Scene("HistoryScreen", "s tab tab"),
    "report": Scene("HistoryScreen", "s shift+tab"),
    "days": Scene("HistoryScreen", "s left tab tab tab"),
    "a filtered history": Scene(
        "HistoryScreen", "s f right down left down down =2020 down =2030 down =1-9 enter"
    ),
    "filter": Scene("FilterDialog", "s f down down down =x down =x down =9-1"),
    "help in the history": Scene("HelpDialog", "s ?"),
    "a review": Scene("ReplayScreen", "5E 1C v"),
    "a mistake": Scene("ReplayScreen", "5E 1C v ["),
    "a proof in a review": Scene("ReplayScreen", "9P sweep v home right i i i", EXPERT),
    "an extra click": Scene("ReplayScreen", "9P sweep v } }", EXPERT),
    "a win's summary": Scene("SummaryDialog", "9P sweep v v end", EXPERT),
    "a summary": Scene("SummaryDialog", "5E 1C v v"),
    "a race's start": Scene("GameScreen", "9P sweep v r G", EXPERT),
    "a race with a proof": Scene("GameScreen", "5E sweep v r space G i i i"),
    "a race that is won": Scene("GameScreen", "5E p p p p sweep v r space sweep"),
    "a race that is lost": Scene("GameScreen", "5E sweep v r space 1C"),
    "where a race was won": Scene("RaceDialog", "5E p p p p sweep v r space sweep W"),
    "a position": Scene("AnalysisScreen", "i i i", page=a_position),
    "an empty analysis board": Scene("AnalysisScreen", "a"),
    "a fragment's odds": Scene(
        "AnalysisScreen", "9P a circumflex_accent underscore left_square_bracket o", EXPERT
    ),
    "a contradiction": Scene("AnalysisScreen", "9P a =8888888 escape", EXPERT),
    "a position's shape": Scene("ShapeDialog", "a b down down =99999 enter"),
    "a position that is not saved": Scene("SaveDialog", "a S =no/such/name enter"),
    "a screenshot": Scene("AnalysisScreen", "c", page=a_screenshot),
    "a corrected screenshot": Scene("AnalysisScreen", "=8", page=a_screenshot),
    "a screenshot's cell": Scene("CheckDialog", "v", page=a_screenshot),
    "a screenshot's shape": Scene("ShapeDialog", "b =99999 enter", page=a_screenshot),
    "no board in a picture": Scene(
        "PictureSizeDialog", "O =wall.png enter enter", prepare=save_boardless_picture
    ),
    "help in an analysis": Scene("HelpDialog", "a ?"),
    "a drill's answer": Scene("DrillScreen", "d space tab i i"),
    "a lesson": Scene("DrillScreen", "d space tab"),
    "an example": Scene("DrillScreen", "space", page=drills_on(Grade.TWO_NUMBERS)),
    "the end of the day's practice": Scene(
        "DrillScreen", "", page=drills_on("coach"), prepare=a_finished_practice
    ),
    "a chapter's game": Scene("GameScreen", "d down right right right space"),
    "before a minute of drills": Scene("DrillScreen", "d c"),
    "a miss against the clock": Scene("DrillScreen", "d c space m i i"),
    "after a minute of drills": Scene("DrillScreen", "d c space" + " i i space" * 8),
    "a puzzle": Scene("PuzzleScreen", "m", page=puzzle(35)),
    "a slip in a puzzle": Scene("PuzzleScreen", "m 5A", page=puzzle(7)),
    "a hint in a puzzle": Scene("PuzzleScreen", "i i i", page=puzzle(44)),
    "a solved puzzle": Scene("PuzzleScreen", " ".join(solution(7)), page=puzzle(7)),
    "help in a puzzle": Scene("HelpDialog", "P ?"),
    "no stretch": Scene("StretchScreen", "", page=stretches_of("path")),
    "before a stretch": Scene("StretchScreen", "m", page=stretches_of("chords"), prepare=a_missed_chord),
    "in a stretch": Scene("StretchScreen", "3D -2A m", page=stretches_of("chords"), prepare=a_missed_chord),
    "after a stretch": Scene(
        "StretchScreen", "3D -2A 2B", page=stretches_of("chords"), prepare=a_missed_chord
    ),
    "the course": Scene("CourseScreen", "d pageup", prepare=a_finished_practice),
}


@pytest.mark.parametrize("name", SCENES)
async def test_nothing_is_cut_off_and_the_mouse_is_enough(name, play):
    scene = SCENES[name]
    if scene.screen == "HistoryScreen":
        for minute, moves in enumerate((WIN, LOSS, BEGUN, f"hint {WIN}", f"hint {BEGUN}")):
            store(moves, minute=minute, pace=400_000)
    if scene.prepare:
        scene.prepare()
    async with play(settings=scene.settings, page=scene.page) as player:
        await player.use_terminal()  # so that what was sent is checked too, after each step
        await take_steps(player, scene.steps)
        await player.pilot.pause()
        assert type(player.app.screen).__name__ == scene.screen
        assert not cut_off(player), "\n".join([*cut_off(player), *player.lines])
        if isinstance(player.app.screen, Dialog):
            assert not overruled(player.app.screen)
            assert not await stale_layout(player)
        assert not await mouse_faults(player)


def test_every_screen_and_dialog_has_a_scene():
    assert every_screen() == {scene.screen for scene in SCENES.values()}


@pytest.mark.parametrize(
    ("text", "styles", "fault"),
    [
        ("one two three " * 9, "height: 1;", "shows"),
        ("one two three " * 9, "width: 200;", "shows"),
        ("one\n" * 30, "", "shows"),
        ("unfinished, pra", "", "only the start of a word"),
        ("unfinished, practice…", "", "ends in dots"),
    ],
)
async def test_each_way_of_cutting_text_is_found(play, text, styles, fault):
    class Cutting(Dialog):
        def compose_contents(self):
            label = Static(text)
            label.set_styles(styles)
            yield label

    async with play(page=lambda _: Cutting()) as player:
        assert [fault in each for each in cut_off(player)].count(True) == 1
