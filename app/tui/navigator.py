"""The part of the application that opens screens, so that no feature needs to know another.

Each screen is imported when it is first opened, which keeps the first frame quick.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import App
from textual.widget import AwaitMount

from app.play import new_records
from app.play.games_in_play import Fetched, Prepared
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.store.sources.names import name_of
from app.tui.board.view import BoardView
from app.tui.game.screen import GameScreen
from app.tui.game.sharing import Sharing
from app.tui.widgets.page import Page
from app.wording.game import sentence
from core.errors import SapperError
from core.records.record import Note, Record
from core.records.timeline import Timeline

if TYPE_CHECKING:
    from app.play.documents import Viewable
    from app.play.position_draft import PositionDraft
    from core.coach.drills.schedule import Course

PageMaker = Callable[["Navigator"], Page]


class Navigator:
    def __init__(
        self, app: App[None], game_screen: GameScreen, preferences_path: Path, first_page: PageMaker | None
    ) -> None:
        self._app, self._game, self._in_play = app, game_screen, game_screen.in_play
        self._preferences_path = preferences_path
        self._first_page = first_page(self) if first_page else None

    @property
    def page(self) -> Page:
        """The topmost screen that is not a dialog."""
        return next(screen for screen in reversed(self._app.screen_stack) if isinstance(screen, Page))

    async def open_first_page(self) -> None:
        if self._first_page:
            await self._app.push_screen(self._first_page)

    def back_to_the_game(self) -> GameScreen:
        while self._app.screen is not self._game:
            self._app.pop_screen()
        return self._game

    def drill_screen(self, *, course: "Course" = "coach", timed: bool = False) -> Page:
        from app.tui.drills.screen import DrillScreen

        return DrillScreen(self._game.context, self._in_play, course=course, timed=timed)

    def replay_screen(self, timeline: Timeline, *, reviewing: bool = False) -> Page:
        from app.store.plans import Plans
        from app.tui.replay.screen import ReplayScreen

        plans = Plans(self._in_play.folder)
        return ReplayScreen(self._game.context, timeline, plans, reviewing=reviewing)

    def page_for(self, shown: "Viewable") -> Page:
        """Return the screen for a file that can only be looked at."""
        from app.play.position_draft import PositionDraft

        if isinstance(shown, Timeline):
            return self.replay_screen(shown)
        return self.analysis_screen(PositionDraft.of(shown), with_odds=True)

    def analysis_screen(self, draft: "PositionDraft", *, with_odds: bool = False) -> Page:
        from app.tui.analysis.screen import AnalysisScreen

        return AnalysisScreen(self._game.context, draft, with_odds=with_odds)

    async def action_analyse(self) -> None:
        """The game screen has counted this as help before it passes the action on."""
        from app.play.position_draft import PositionDraft

        await self._app.push_screen(
            self.analysis_screen(PositionDraft.of(self.page.query(BoardView).first().snapshot))
        )

    def open_replay(self, asker: Page, timeline: Timeline, reviewing: bool, warning: str = "") -> None:
        """Loading took a while, so the replay opens only if the player is still where they asked for it."""
        if self._app.screen is asker:
            replay = self.replay_screen(timeline, reviewing=reviewing)
            self._app.push_screen(replay)
            if warning:
                replay.call_later(replay.panel.warn, warning)

    def race(self, record: Record) -> None:
        """Begin a race against this game, if the player is still there once its ghost is ready."""
        from core.coach.race.ghost import Ghost

        asker = self._app.screen

        def begin(ghost: Ghost) -> None:
            if self._app.screen is asker:
                self.back_to_the_game().begin_race(ghost)

        self._game.load(lambda _: Ghost(record), begin)

    def action_review(self) -> None:
        in_play = self._in_play
        just_ended = in_play.current.record if in_play.current.snapshot.over else None

        def last_finished() -> Record:
            if game_id := in_play.history.last_finished():
                return in_play.saves.read(game_id)
            raise SapperError("no game has been finished in Sapper yet")

        self._game.load(
            lambda _: Timeline(just_ended or last_finished()),
            lambda timeline: self.open_replay(self._game, timeline, reviewing=True),
        )

    async def action_stats(self) -> None:
        from app.tui.history.screen import HistoryScreen

        await self._app.push_screen(HistoryScreen(self._game.context, self._in_play))

    async def action_drills(self) -> None:
        await self._app.push_screen(self.drill_screen())

    async def action_new_game(self) -> None:
        from app.tui.game.new_game import NewGameDialog

        dialog = NewGameDialog(self._game.context.look, load_choice(self._in_play.folder))
        await self._app.push_screen(dialog, self._begin)

    def action_beginner(self) -> None:
        self._choose_level("beginner")

    def action_intermediate(self) -> None:
        self._choose_level("intermediate")

    def action_expert(self) -> None:
        self._choose_level("expert")

    def _choose_level(self, level: str) -> None:
        """A stray digit must not replace a game under way."""
        session, key = self._in_play.current, self._game.keymap.first
        if session.in_progress:
            self._game.panel.notice(f"A game is under way. {key('new_game')} starts another.")
            return
        # The daily board and a file bring rules of their own, which the player did not choose.
        settings = session.game.settings
        if session.origin == "daily" or settings.seed is None:
            settings = load_choice(self._in_play.folder).settings
        self._begin(GameChoice(new_records.settings_at_level(settings, level)))

    def _begin(self, choice: GameChoice | None) -> None:
        if choice:
            save_choice(self._in_play.folder, choice)
            self._game.begin(new_records.from_settings(choice.settings))

    async def action_daily(self) -> None:
        from app.play.daily import DailyStart, daily_start
        from app.tui.game.daily import DailyDialog

        def play(today: DailyStart) -> None:
            if today.unfinished:
                self._game.go_on_with(today.unfinished)
            else:
                self._game.begin(today.record)

        def chosen(level: str | None) -> None:
            if level:
                self._game.load(lambda _: daily_start(self._in_play.history, level), play)

        await self._app.push_screen(DailyDialog(self._game.context.jobs, self._in_play), chosen)

    async def action_open(self) -> None:
        from app.play.documents import prepare_document, viewable
        from app.tui.game.open_file import Chosen, OpenDialog

        def show(note: str, ready: "Prepared | Viewable") -> None:
            if isinstance(ready, Prepared):
                self._game.make_current(ready)
            elif self._app.screen is self._game:
                self._game.panel.clear_notices()
                self._app.push_screen(self.page_for(ready))
            if note:
                self.page.call_later(self.page.panel.warn, sentence(note))

        def chosen(opened: Chosen | None) -> None:
            if opened is None:
                return
            source, document = opened
            if document is None:
                self._open_import(source)
                return
            self._game.panel.notice("Opening…", "muted")
            self._game.load(
                lambda _: prepare_document(source, document, self._in_play) or viewable(document),
                partial(show, document.how_read),
            )

        await self._app.push_screen(OpenDialog(self._game.context.jobs), chosen)

    async def action_imports(self) -> None:
        """List the earlier imports. If there are none, go straight on to a new one."""
        from app.store.imports.batches import Batches
        from app.tui.dialogs.past_imports import PastImportsDialog
        from app.tui.game.open_file import Chosen, ImportSourceDialog

        jobs, batches = self._game.context.jobs, Batches(self._in_play.folder)

        def chosen(choice: Chosen | None) -> None:
            if choice:
                self._open_import(choice.source)

        def listed(wants_more: bool | None) -> None:
            if wants_more:
                self._app.push_screen(ImportSourceDialog(jobs), chosen)

        if earlier := batches.listed():
            await self._app.push_screen(PastImportsDialog(jobs, batches, earlier), listed)
        else:
            await self._app.push_screen(ImportSourceDialog(jobs), chosen)

    def _open_import(self, source: str) -> None:
        from app.tui.dialogs.importing import ImportDialog

        in_play = self._in_play
        self._app.push_screen(ImportDialog(self._game.context.jobs, in_play.folder, in_play.history, source))

    async def action_export(self) -> None:
        session = self._in_play.current
        count_as_help = partial(session.note_help, Note.HINT) if session.snapshot.state == "playing" else None
        await self.open_export(session.record, count_as_help)

    def export_saved_game(self, game_id: str) -> None:
        """Open the Export dialog for a game of the history, if the player is still there once it is read."""
        asker = self._app.screen

        def show(fetched: Fetched) -> None:
            record = fetched.loaded.record
            can_go_on = record.origin != "imported" and fetched.game.snapshot.state == "playing"
            if self._app.screen is asker:
                self.open_export(record, partial(self._in_play.count_as_help, fetched) if can_go_on else None)

        self._game.context.jobs.start(lambda _: self._in_play.fetch(game_id), show)

    def open_export(self, record: Record, count_as_help: Callable[[], None] | None = None) -> AwaitMount:
        """`count_as_help` is given for a game that the player could still finish."""
        from app.play.export import GameExport
        from app.tui.dialogs.export import ExportDialog

        page = self.page

        def exported(path: Path | None) -> None:
            if path:
                page.panel.notice(f"Exported to {name_of(path)}", "good")

        dialog = ExportDialog(page.context.look, page.context.jobs, GameExport(record, count_as_help))
        return self._app.push_screen(dialog, exported)

    async def action_figures(self) -> None:
        """Most figures are made from the layout, so a game in play has none to show."""
        session = self._in_play.current
        if session.snapshot.over:
            await self.open_figures(session.record)
        else:
            key = self._game.keymap.first("preferences")
            self._game.panel.notice(
                f"The figures come when the game ends. Live ones are in the preferences ({key})."
            )

    def open_figures(self, record: Record) -> AwaitMount:
        from app.tui.dialogs.figures import FiguresDialog

        context = self.page.context
        return self._app.push_screen(FiguresDialog(context.look, context.jobs, record))

    def copy(self, record: Record, *, with_result: bool) -> None:
        Sharing(self.page.context.jobs, self._in_play, self.page.panel).copy(record, with_result=with_result)

    async def action_preferences(self) -> None:
        from app.tui.dialogs.preferences import PreferencesDialog

        context = self.page.context
        await self._app.push_screen(
            PreferencesDialog(context.look, context.preferences, self._preferences_path)
        )

    async def action_menu(self) -> None:
        from app.tui.dialogs.menu import Menu

        page = self.page

        def chosen(action: str | None) -> None:
            if action:
                # The page first hears that it is on top again, which resumes a game. The action then
                # takes its turn among the player's input.
                take_turn = partial(self._app.call_later, page.perform_if_shown, action)
                page.call_later(take_turn)

        await self._app.push_screen(Menu(page.keymap.restricted_to(page.ACTIONS), page.descriptions), chosen)

    async def action_help(self) -> None:
        from app.tui.dialogs.help import HelpDialog

        page = self.page
        keymap = page.keymap.restricted_to(page.ACTIONS)
        await self._app.push_screen(HelpDialog(page.context.look, keymap, page.descriptions))

    def action_leave(self) -> None:
        """Close the page, or end the program if it was started for that page."""
        if self.page is self._first_page:
            self._app.exit()
        else:
            self.page.leave()

    async def action_quit(self) -> None:
        from app.tui.dialogs.quit import QuitDialog

        asked_already = isinstance(self._app.screen, QuitDialog)
        in_mid_game = self._in_play.current.in_progress and self.page is not self._first_page
        if in_mid_game and self.page.context.preferences.confirm_quit and not asked_already:
            await self._app.push_screen(QuitDialog(saving=self._in_play.is_saved()))
        else:
            self._app.exit()
