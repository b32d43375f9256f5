"""Going through a proof on the board, a step at a time."""

from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.panel import highlight_cell_names
from app.wording.explanation import Explanation

_NARROW = 60
_LAST_RANK = 9


class ProofWalk:
    """A part of a page. It shows an explanation, then each of its steps, and then the explanation again."""

    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._whole: Explanation | None = None
        self._step = 0  # counted from 1

    @property
    def shown(self) -> Explanation | None:
        return self._whole.steps[self._step - 1] if self._whole and self._step else self._whole

    @property
    def step_count(self) -> int:
        return len(self._whole.steps) if self._whole else 0

    @property
    def is_under_way(self) -> bool:
        return self._step > 0

    @property
    def key_rank(self) -> int:
        """In a key bar, its key displaces others only where the reasons cannot be had without it."""
        return 1 if self._step or (self._whole and self._whole.is_outline) else _LAST_RANK

    def follow(self, explanation: Explanation | None) -> None:
        """Turn to this explanation. If it is the one being walked, the place is kept."""
        if explanation is not self._whole and explanation != self._whole:
            self._whole, self._step = explanation, 0

    def stop(self) -> None:
        self._step = 0

    def action_next_step(self) -> None:
        self._go(1)

    def action_previous_step(self) -> None:
        self._go(-1)

    def spans(self, next_action: str = "next_step") -> list[Span]:
        """Return the words that are shown now, and the keys that lead on from them."""
        if self.shown is None:
            return []
        words = [*highlight_cell_names(self.shown), *self.tips(next_action)]
        if not self._step:
            return words
        step, count = self._step, self.step_count
        return [Span(f"{step}/{count} " if self._is_narrow else f"Step {step} of {count}: ", "muted"), *words]

    def tips(self, next_action: str = "next_step") -> list[Span]:
        key, count = self._board.keymap.first, self.step_count
        if self._whole is None or not count:
            return []
        if not self._step:
            offer = f"shows why, in {count} steps" if self._whole.is_outline else "step by step"
            return key_tip(key(next_action), offer, next_action)
        onwards = key_tip(key(next_action), "next" if self._step < count else "ends", next_action)
        if self._is_narrow:
            return onwards
        return onwards + key_tip(key("previous_step"), "back", "previous_step")

    @property
    def _is_narrow(self) -> bool:
        return self._board.app.size.width < _NARROW

    def _go(self, by: int) -> None:
        if self.step_count:
            self._step = (self._step + by) % (self.step_count + 1)
            self._board.show_where(self.shown)


def key_tip(key: str, does: str, action: str) -> list[Span]:
    """Return a key and what it does, to follow some words. It can be clicked, and is never wrapped."""
    if not key:
        return []
    words = f" {does}".rstrip().replace(" ", "\xa0")
    return [Span("  "), Span(key, "key", action), Span(words, "muted", action)]
