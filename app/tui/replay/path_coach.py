"""The part of the replay screen that draws the stretches in which the pointer lost most path."""

from bisect import bisect_left
from collections.abc import Callable

from app.jobs import JobSlot
from app.tui.board.proof_stepper import key_tip
from app.tui.board.route import Route, route_legend
from app.tui.board.view import BoardView
from app.tui.replay.move_coach import NOT_READY
from app.tui.theme.look import Span
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph
from app.wording import path as words
from core.coach.path import PathStretch, review_path, worst_stretches
from core.records.path import shows_movement
from core.records.timeline import Timeline


class PathCoach:
    """Steps through those stretches, the costliest first. Nothing is drawn until the player asks."""

    def __init__(
        self,
        context: Context,
        timeline: Timeline,
        board: BoardView,
        panel: Panel,
        *,
        go_to: Callable[[int], None],
    ) -> None:
        self._context = context
        self._timeline = timeline
        self._board = board
        self._panel = panel
        self._go_to = go_to
        self._measuring = JobSlot(context.jobs)
        self._stretches: list[PathStretch] | None = None
        self._index = -1  # of the stretch that was drawn last
        self.whole_game: PathStretch | None = None
        self.route: Route | None = None  # what is drawn now

    @property
    def has_detours(self) -> bool:
        return bool(self._stretches)

    def start(self) -> None:
        def measure(_: object) -> tuple[PathStretch | None, list[PathStretch]]:
            game = review_path(self._timeline.record)
            if game is None or not shows_movement(game.legs):
                return None, []
            return game, worst_stretches(game)

        self._measuring.start(measure, self._measured)

    def stop(self) -> None:
        self._measuring.cancel()

    def dismiss(self) -> None:
        self.route = None

    def offer(self) -> list[Span]:
        """Return a tip on the key that draws the detours, if there are any."""
        key = self._context.keymap.key_label("next_detour")
        return key_tip(key, "mouse path", "next_detour") if self.has_detours else []

    def paragraphs(self) -> list[Paragraph]:
        """Return the legend of the stretch that is drawn, and what it cost."""
        assert self._stretches, "a stretch is drawn"
        stretch = self._stretches[self._index]
        number = Span(f"{self._index + 1} of {len(self._stretches)}  ", "muted")
        key = self._context.keymap.key_label("next_detour")
        tip = key_tip(key, "next", "next_detour") if len(self._stretches) > 1 else []
        return [[number, *route_legend(stretch), *tip], [Span(words.stretch_cost(stretch))]]

    def action_next_detour(self) -> None:
        if self._stretches is None:
            self._panel.notice(NOT_READY)
        elif self.whole_game is None:
            self._panel.notice(words.NO_PATH)
        elif not self._stretches:
            self._panel.notice(words.NOTHING_LOST, "good")
        else:
            self._index = (self._index + 1) % len(self._stretches)
            self._draw(self._stretches[self._index])

    def _measured(self, result: tuple[PathStretch | None, list[PathStretch]]) -> None:
        self.whole_game, self._stretches = result

    def _draw(self, stretch: PathStretch) -> None:
        """Draw the stretch on the board that the player saw as it began."""
        first_click = stretch.legs[0].event
        self._go_to(bisect_left(self._timeline.changes, first_click, key=lambda change: change.event))
        self.route = Route.of(stretch)
        self._board.place_cursor(self.route.clicks[0], None)
        self._board.scroll_to_cells([*self.route.clicks, *self.route.corners])
