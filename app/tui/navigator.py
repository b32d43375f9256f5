"""The part of the application that opens screens, so that no feature needs to know another.

Each screen is imported when it is first opened, which keeps the first frame quick.
"""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import App
from textual.widget import AwaitMount

from app.play import new_records
from app.play.games_in_play import FetchedGame, PreparedGame
from app.store.experience import is_newcomer
from app.store.sources.names import name_of
from app.tui.board.view import BoardView
from app.tui.game.screen import GameScreen
from app.tui.game.sharing import ShareActions
from app.tui.widgets.page import Page
from app.wording.game import sentence
from core.errors import SapperError
from core.grid import Grid
from core.records.record import Note, Record
from core.records.timeline import Timeline

if TYPE_CHECKING:
    from app.play.documents import Viewable
    from app.play.drills.course import Activity, CourseStatus
    from app.play.position_draft import PositionDraft
    from app.tui.analysis.loader import PositionLoader
    from app.tui.dialogs.signposts import MenuEntry
    from app.wording.grades import DrillChoice

PageMaker = Callable[["Navigator"], Page]


class Navigator:
    """Handles the actions that pages pass on, by opening a screen.

    `first_page` makes the page that the program was started for, such as a replay, if there is one.
    """

    def __init__(
        self, app: App[None], game_screen: GameScreen, preferences_path: Path, first_page: PageMaker | None
    ) -> None:
        self._app = app
        self._game_screen = game_screen
        self._in_play = game_screen.in_play
        self._context = game_screen.context
        self._preferences_path = preferences_path
        self._first_page = first_page(self) if first_page else None

    @property
    def page(self) -> Page:
        """The topmost screen that is not a dialog."""
        return next(screen for screen in reversed(self._app.screen_stack) if isinstance(screen, Page))

    async def open_first_page(self) -> None:
        """Open the page that the program was started for over the game, if there is one."""
        if self._first_page:
            await self._app.push_screen(self._first_page)

    def return_to_game(self) -> GameScreen:
        """Close every screen above the game screen, and return that."""
        while self._app.screen is not self._game_screen:
            self._app.pop_screen()
        return self._game_screen

    def course_screen(self) -> Page:
        """Return a new screen with the course's map."""
        from app.tui.drills.course_screen import CourseScreen

        return CourseScreen(self._context, self._in_play)

    async def open_activity(self, activity: "Activity", status: "CourseStatus", *, timed: bool) -> None:
        """Open a part of the course over its map, or go to the game screen for a chapter's game."""
        from app.play.drills.course import ChapterStep
        from app.play.drills.course_text import game_task

        if activity == "timed":
            page = self.drill_screen(timed=True)
        elif not isinstance(activity, ChapterStep):
            page = self.drill_screen(course=activity)
        elif activity.stage == "puzzles":
            page = self.puzzle_screen(status.next_puzzle(activity.chapter).number)
        elif activity.stage == "game":
            game_screen = self.return_to_game()
            game_screen.begin(new_records.from_settings(status.next_game(activity.chapter)))
            game_screen.panel.warn(game_task(activity.chapter))
            return
        else:
            with_example = activity.stage == "example"
            page = self.drill_screen(course=activity.chapter, timed=timed, with_example=with_example)
        await self._app.push_screen(page)

    def drill_screen(
        self, *, course: "DrillChoice" = "coach", timed: bool = False, with_example: bool = False
    ) -> Page:
        """Return a new drill screen."""
        from app.tui.drills.screen import DrillScreen
        from app.tui.drills.stretch_screen import StretchScreen
        from core.coach.stretches.kind import StretchKind

        if isinstance(course, StretchKind):
            return StretchScreen(self._context, self._in_play, course)
        return DrillScreen(
            self._context, self._in_play, course=course, timed=timed, with_example=with_example
        )

    def puzzle_screen(self, number: int | None = None) -> Page:
        """Return a new screen for this puzzle, or else for the first that is unsolved."""
        from app.play.puzzles import PuzzleSession
        from app.tui.drills.puzzle_screen import PuzzleScreen

        return PuzzleScreen(self._context, PuzzleSession(self._in_play.folder, self._in_play.warn, number))

    def replay_screen(self, timeline: Timeline, *, reviewing: bool = False) -> Page:
        """Return a new replay screen, which plays from the start, or with `reviewing` stands at the end."""
        from app.store.plans import PlanCache
        from app.tui.replay.screen import ReplayScreen

        plans = PlanCache(self._in_play.folder)
        plain = timeline.record.origin != "imported" and is_newcomer(self._in_play.folder)
        return ReplayScreen(self._context, timeline, plans, reviewing=reviewing, plain=plain)

    def page_for(self, viewable_file: "Viewable") -> Page:
        """Return the screen for a file that can only be looked at."""
        from app.play.position_draft import PositionDraft

        if isinstance(viewable_file, Timeline):
            return self.replay_screen(viewable_file)
        draft = PositionDraft.of_document(viewable_file)
        return self.analysis_screen(draft, with_odds=draft.screenshot is None)

    def analysis_screen(self, draft: "PositionDraft", *, with_odds: bool = False) -> Page:
        """Return a new analysis screen for a position."""
        from app.tui.analysis.screen import AnalysisScreen

        return AnalysisScreen(self._context, draft, with_odds=with_odds)

    async def action_analyse(self) -> None:
        """Open the page's board for analysis. The game screen has already counted this as help."""
        from app.play.position_draft import PositionDraft

        snapshot = self.page.query(BoardView).first().snapshot
        await self._app.push_screen(self.analysis_screen(PositionDraft.of(snapshot)))

    async def action_solve(self) -> None:
        """Open an empty analysis board, which tells nothing about the game in play."""
        from app.play.position_draft import PositionDraft

        await self._app.push_screen(self.analysis_screen(PositionDraft.blank(Grid(9, 9))))

    @cached_property
    def _picture_loader(self) -> "PositionLoader":
        from app.tui.analysis.loader import PositionLoader

        return PositionLoader(self._game_screen, lambda found: self._app.push_screen(self.page_for(found)))

    def action_screenshot(self) -> None:
        self._picture_loader.action_screenshot()

    def open_dropped_picture(self, pasted: str) -> None:
        """Open the picture that a paste on the game's screen names. Any other paste only gets advice."""
        from app.store.sources.pictures import is_picture_file
        from app.tui.terminal.dropped_files import dropped_file

        path = dropped_file(pasted)
        if path and is_picture_file(path):
            self._picture_loader.load_paste(pasted)
        else:
            key = self._game_screen.keymap.key_label("open")
            self._game_screen.panel.notice(f"That paste was ignored. {key} opens a pasted board.")

    def open_replay(self, requester: Page, timeline: Timeline, reviewing: bool, warning: str = "") -> None:
        """Open a replay that has been loaded, unless the player has left the page that asked for it."""
        if self._app.screen is requester:
            replay = self.replay_screen(timeline, reviewing=reviewing)
            self._app.push_screen(replay)
            if warning:
                replay.call_later(replay.panel.warn, warning)

    def start_race(self, record: Record) -> None:
        """Begin a race against this game, if the player is still there once its ghost is ready."""
        from core.coach.race.ghost import Ghost

        requester = self._app.screen

        def begin(ghost: Ghost) -> None:
            if self._app.screen is requester:
                self.return_to_game().begin_race(ghost)

        self._game_screen.load(lambda _: Ghost(record), begin)

    def action_review(self) -> None:
        """Review the current game if it is over, or else the last one that was finished."""
        in_play = self._in_play
        just_ended = in_play.current.record if in_play.current.snapshot.over else None

        def last_finished() -> Record:
            if game_id := in_play.history.last_finished():
                return in_play.saves.read(game_id)
            raise SapperError("no game has been finished in Sapper yet")

        self._game_screen.load(
            lambda _: Timeline(just_ended or last_finished()),
            lambda timeline: self.open_replay(self._game_screen, timeline, reviewing=True),
        )

    async def action_stats(self) -> None:
        from app.tui.history.screen import HistoryScreen

        await self._app.push_screen(HistoryScreen(self._context, self._in_play))

    async def action_drills(self) -> None:
        """Open the chapter that the game screen offers, or else the course's map."""
        if self.page is self._game_screen and (chapter := self._game_screen.offered_chapter):
            await self._app.push_screen(self.drill_screen(course=chapter))
        else:
            await self.action_learn()

    async def action_learn(self) -> None:
        """Go back to the course's map if it is open, or else open it over the game."""
        from app.tui.drills.course_screen import CourseScreen

        while not isinstance(self._app.screen, CourseScreen | GameScreen):
            self._app.pop_screen()
        if self._app.screen is self._game_screen:
            await self._app.push_screen(self.course_screen())

    async def action_puzzles(self, number: int | None = None) -> None:
        await self._app.push_screen(self.puzzle_screen(number))

    async def action_open(self) -> None:
        """Ask for a file, and then play it, show it or import it."""
        from app.play.documents import prepare_document, viewable
        from app.store.sources.screenshots import BoardNotFound
        from app.tui.game.open_file import ChosenSource, OpenDialog

        def show(note: str, ready: "PreparedGame | Viewable") -> None:
            if isinstance(ready, PreparedGame):
                self._game_screen.make_current(ready)
            elif self._app.screen is self._game_screen:
                self._game_screen.panel.clear_notices()
                self._app.push_screen(self.page_for(ready))
            if note:
                self.page.call_later(self.page.panel.warn, sentence(note))

        def open_chosen(opened: ChosenSource | None) -> None:
            if opened is None:
                return
            source, document = opened
            if document is None:
                self._open_import(source)
                return
            if isinstance(document, BoardNotFound):
                self._picture_loader.ask_for_size(document)
                return
            self._game_screen.panel.notice("Opening…", "muted")
            self._game_screen.load(
                lambda _: prepare_document(source, document, self._in_play) or viewable(document),
                partial(show, document.how_read),
            )

        await self._app.push_screen(OpenDialog(self._context.jobs), open_chosen)

    async def action_imports(self) -> None:
        """List the earlier imports. If there are none, go straight on to a new one."""
        from app.store.imports.batches import Batches
        from app.tui.dialogs.past_imports import PastImportsDialog
        from app.tui.game.open_file import ChosenSource, ImportSourceDialog

        jobs = self._context.jobs
        batches = Batches(self._in_play.folder)

        def import_chosen(choice: ChosenSource | None) -> None:
            if choice:
                self._open_import(choice.source)

        def ask_for_source(wants_more: bool | None) -> None:
            if wants_more:
                self._app.push_screen(ImportSourceDialog(jobs), import_chosen)

        earlier = batches.listed()
        if earlier:
            await self._app.push_screen(PastImportsDialog(jobs, batches, earlier), ask_for_source)
        else:
            await self._app.push_screen(ImportSourceDialog(jobs), import_chosen)

    async def action_import_new(self) -> None:
        """Add what is new in the folders of earlier imports."""
        await self._open_import(None)

    def _open_import(self, source: str | None) -> AwaitMount:
        from app.tui.dialogs.importing import ImportDialog

        in_play = self._in_play
        return self._app.push_screen(ImportDialog(self._context, in_play.folder, in_play.history, source))

    async def action_export(self) -> None:
        """Export the current game, which counts as help while it is under way."""
        session = self._in_play.current
        count_as_help = None
        if session.snapshot.state == "playing":
            count_as_help = partial(session.note_help, Note.HINT)
        await self.open_export(session.record, count_as_help)

    def export_saved_game(self, game_id: str) -> None:
        """Open the Export dialog for a game of the history, if the player is still there once it is read."""
        requester = self._app.screen

        def show(fetched: FetchedGame) -> None:
            record = fetched.loaded.record
            can_go_on = record.origin != "imported" and fetched.game.snapshot.state == "playing"
            count_as_help = partial(self._in_play.count_as_help, fetched) if can_go_on else None
            if self._app.screen is requester:
                self.open_export(record, count_as_help)

        self._context.jobs.start(lambda _: self._in_play.fetch(game_id), show)

    def open_export(self, record: Record, count_as_help: Callable[[], None] | None = None) -> AwaitMount:
        """Open the Export dialog. `count_as_help` is given for a game that the player could still finish."""
        from app.play.export import GameExport
        from app.tui.dialogs.export import ExportDialog

        page = self.page

        def report_export(path: Path | None) -> None:
            if path:
                page.panel.notice(f"Exported to {name_of(path)}", "good")

        dialog = ExportDialog(self._context.look, self._context.jobs, GameExport(record, count_as_help))
        return self._app.push_screen(dialog, report_export)

    async def action_figures(self) -> None:
        """Show the current game's figures once it is over, as most of them give the layout away."""
        session = self._in_play.current
        if session.snapshot.over:
            await self.open_figures(session.record)
        else:
            key = self._game_screen.keymap.key_label("preferences")
            self._game_screen.panel.notice(
                f"The figures come when the game ends. Live ones are in the preferences ({key})."
            )

    def open_figures(self, record: Record) -> AwaitMount:
        from app.tui.dialogs.figures import FiguresDialog

        return self._app.push_screen(FiguresDialog(self._context.look, self._context.jobs, record))

    def copy_game(self, record: Record, *, with_result: bool) -> None:
        """Copy a game's board to the clipboard, and its result too if asked."""
        ShareActions(self._context.jobs, self._in_play, self.page.panel).copy(record, with_result=with_result)

    async def action_preferences(self) -> None:
        from app.tui.dialogs.preferences import PreferencesDialog

        await self._app.push_screen(
            PreferencesDialog(self._context.look, self._context.preferences, self._preferences_path)
        )

    async def action_menu(self) -> None:
        from app.tui.dialogs.menu import CommandMenu

        page = self.page

        def perform_chosen(entry: "MenuEntry | None") -> None:
            if entry:
                target = self.return_to_game() if entry.place else page
                # The page first hears that it is on top again, which resumes a game. The action then
                # takes its turn among the player's input.
                take_turn = partial(self._app.call_later, target.perform_if_shown, entry.action)
                target.call_later(take_turn)

        await self._app.push_screen(
            CommandMenu(page.keymap.restricted_to(page.ACTIONS), page.descriptions), perform_chosen
        )

    async def action_help(self) -> None:
        from app.tui.dialogs.help import HelpDialog

        page = self.page
        keymap = page.keymap.restricted_to(page.ACTIONS)
        await self._app.push_screen(HelpDialog(self._context.look, keymap, page.descriptions))

    def action_leave(self) -> None:
        """Close the page, or end the program if it was started for that page."""
        if self.page is self._first_page:
            self._app.exit()
        else:
            self.page.leave()

    async def action_quit(self) -> None:
        """Quit, or first ask if a game is under way. Quitting again while being asked counts as a yes."""
        from app.tui.dialogs.quit import QuitDialog

        asked_already = isinstance(self._app.screen, QuitDialog)
        in_mid_game = self._in_play.current.in_progress and self.page is not self._first_page
        if in_mid_game and self._context.preferences.confirm_quit and not asked_already:
            await self._app.push_screen(QuitDialog(saving=self._in_play.is_saved()))
        else:
            self._app.exit()
