"""The first screen: the game, and the ways from it to other games and screens.

Those screens are imported when they are asked for, which keeps the first frame quick.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from app import new_records
from app.keys import BINDABLE
from app.last_choice import Choice, load_choice, save_choice
from app.screens.game import GameScreen
from core.errors import SapperError
from core.record import Record

if TYPE_CHECKING:
    from core.formats.document import Document


class PlayScreen(GameScreen):
    ACTIONS: ClassVar[Sequence[str]] = (*BINDABLE, "close")

    def begin(self, record: Record) -> None:
        self.sessions.begin(record)
        self.panel.clear_notices()
        self.follow_session()
        if (old := self.sessions.replaced) and old.in_progress:
            self.panel.notice(
                f"{self.sapper.keymap.first('back')} brings your unfinished game back.", "muted"
            )

    def go_on_with(self, game_id: str) -> None:
        try:
            self.sessions.reopen(game_id)
        except SapperError as error:
            self.complain(error)
        self.follow_session()

    def action_close(self) -> None:
        self.autopilot.stop()
        self.adviser.want_odds(False)
        self.panel.clear_notices(warnings_too=True)

    def action_restart(self) -> None:
        self.begin(new_records.dealt(new_records.like(self.session.game.settings)))

    def action_retry(self) -> None:
        record = self.session.record
        if self.session.snapshot.state == "ready":
            self.panel.notice("Nothing has been revealed yet, so there is nothing to retry.")
            return
        self.begin(new_records.laid_out(new_records.repeatable(record), record.layout))

    def action_back(self) -> None:
        self.sessions.go_back()
        self.session.resume()
        self.panel.clear_notices()
        self.follow_session()

    async def action_new_game(self) -> None:
        from app.screens.new_game import NewGameDialog

        def chosen(choice: Choice | None) -> None:
            if choice:
                save_choice(choice)
                self.begin(new_records.dealt(choice.settings))

        await self.app.push_screen(NewGameDialog(load_choice()), chosen)

    async def action_daily(self) -> None:
        from app.daily import Today, look_up
        from app.screens.daily import DailyDialog

        def play(today: Today) -> None:
            if today.unfinished:
                self.go_on_with(today.unfinished)
            else:
                self.begin(today.record)

        def chosen(level: str | None) -> None:
            if level:
                self.errand.start(lambda _: look_up(level, self.sessions.warn), play)

        await self.app.push_screen(DailyDialog(), chosen)

    async def action_open(self) -> None:
        from app.opening import open_document
        from app.screens.open_file import OpenDialog

        def chosen(opened: "tuple[str, Document] | None") -> None:
            try:
                if opened and (page := open_document(*opened, self.sessions)):
                    self.app.push_screen(page(self.sapper.jobs))
                elif opened:
                    self.follow_session()
            except SapperError as error:
                self.complain(error)

        await self.app.push_screen(OpenDialog(), chosen)

    def action_copy(self) -> None:
        from app.share import copy_with_desktop_tool, text_to_share

        def copy(text: str) -> None:
            self.app.copy_to_clipboard(text)
            if not self.app.is_headless:
                self.sapper.jobs.start(lambda _: copy_with_desktop_tool(text), lambda _: None)
            self.panel.notice(f"Copied: {text if len(text) < 200 else text[:100] + '…'}")

        record = self.session.record
        self.sapper.jobs.start(lambda _: text_to_share(record, self.sessions.warn), copy)

    def action_review(self) -> None:
        from app.screens.replay import ReplayScreen
        from app.store.history import History
        from core.timeline import Timeline

        def last_finished() -> Record:
            game_id = History(self.sessions.warn).last_finished()
            if game_id is None:
                raise SapperError("there is no finished game to review yet")
            return self.sessions.saves.read(game_id)

        def show(timeline: Timeline) -> None:
            if self.app.screen is self:
                self.app.push_screen(ReplayScreen(self.sapper.jobs, timeline, reviewing=True))

        just_ended = self.session.record if self.session.snapshot.over else None
        self.errand.start(lambda _: Timeline(just_ended or last_finished()), show)

    async def action_stats(self) -> None:
        from app.screens.stats import StatsScreen

        await self.app.push_screen(StatsScreen(self.session.game.settings))

    async def action_drills(self) -> None:
        from app.screens.drill import DrillScreen

        await self.app.push_screen(DrillScreen())
