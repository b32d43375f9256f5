"""The course: its map, and a few words on the part that is selected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.message import Message

from app.jobs import JobSlot
from app.play.drills.course import Activity, ChapterStep, CourseStatus, read_course_status
from app.play.drills.course_text import description, title
from app.play.games_in_play import GamesInPlay
from app.tui.drills.course_map import CourseMap
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar, bar_item, key_item, labelled_key
from app.tui.widgets.page import Context, Page
from core.coach.drills.drill import Grade

_ALL_THE_WAY = 99


class CourseScreen(Page):
    """Shows what is done and what comes next, and asks the application to open what is chosen."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *("timed", "up", "down", "left", "right", "top_edge", "bottom_edge", "reveal"),
        *Page.ACTIONS,
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "reveal": "Open what is selected",
        "timed": "A minute against the clock, on the selected chapter",
        "top_edge": "Jump to today's practice",
        "bottom_edge": "Jump to the last line",
    }

    @dataclass
    class Chosen(Message):
        """The player wants this activity. With `timed`, it is a chapter's drills against the clock."""

        activity: Activity
        status: CourseStatus
        timed: bool = False

    def __init__(self, context: Context, in_play: GamesInPlay) -> None:
        super().__init__(context)
        self.status_bar = Bar(context.look, id="status")
        self.map = CourseMap(context.look)
        self.status: CourseStatus | None = None  # None while it is being read
        self._in_play = in_play
        self._status_job = JobSlot(context.jobs)

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.map, self.panel, self.key_bar)

    def redraw(self) -> None:
        keymap = self.keymap
        self.key_bar.show(
            middle=[
                labelled_key(keymap.key_label("reveal"), "Open", "reveal"),
                labelled_key("↑↓←→", "Choose", "right", 4),
                key_item(keymap, "timed", rank=5),
                key_item(keymap, "close", rank=1),
                key_item(keymap, "menu", rank=3),
                key_item(keymap, "help"),
            ]
        )
        status = self.status
        if status is None:
            self.status_bar.show([bar_item("Learn", "strong")])
            self.panel.show([Span("Reading your progress…", "muted")])
            return
        done = bar_item(f"{status.chapters_done} of {len(Grade)} chapters done", "muted", rank=1)
        self.status_bar.show([bar_item("Learn", "strong")], right=[done])
        selected = self.map.selected
        lead = "Next: " if selected == status.next_activity else ""
        heading = Span(f"{lead}{title(selected)}", "key", "reveal")
        self.panel.show([heading], description(selected, status))

    def on_screen_resume(self) -> None:
        if self.status is None and self.app.screen is self:
            self._status_job.start(lambda _: read_course_status(self._in_play), self._on_status_read)

    def on_unmount(self) -> None:
        self._status_job.cancel()

    async def on_course_map_clicked(self) -> None:
        await self.action_reveal()

    async def action_reveal(self) -> None:
        await self._open(self.map.selected)

    async def action_timed(self) -> None:
        selected = self.map.selected
        if isinstance(selected, ChapterStep):
            await self._open(selected._replace(stage="drills"), timed=True)
        else:
            await self._open("timed")

    def action_up(self) -> None:
        self.map.move_down(-1)

    def action_down(self) -> None:
        self.map.move_down(1)

    def action_left(self) -> None:
        self.map.move_across(-1)

    def action_right(self) -> None:
        self.map.move_across(1)

    def action_top_edge(self) -> None:
        self.map.move_down(-_ALL_THE_WAY)

    def action_bottom_edge(self) -> None:
        self.map.move_down(_ALL_THE_WAY)

    async def _open(self, activity: Activity, *, timed: bool = False) -> None:
        """Ask for an activity. The status is read again when the player comes back from it."""
        if status := self.status:
            self.status = None
            await self.post_now(self.Chosen(activity, status, timed))

    def _on_status_read(self, status: CourseStatus) -> None:
        self.status = status
        self.map.show(status)
        self.redraw()
