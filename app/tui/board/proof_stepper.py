"""Going through a proof on the board, a step at a time."""

from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.panel import explanation_spans
from app.wording.explanation import Explanation

_NARROW = 60
_LAST_RANK = 9


class ProofStepper:
    """Steps through a proof: the whole explanation, then each step, and then the whole again."""

    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._explanation: Explanation | None = None
        self._step = 0  # counted from 1; 0 shows the whole explanation

    @property
    def shown(self) -> Explanation | None:
        """The step that is shown now, or the whole explanation between rounds of steps."""
        if self._explanation and self._step:
            return self._explanation.steps[self._step - 1]
        return self._explanation

    @property
    def step_count(self) -> int:
        return len(self._explanation.steps) if self._explanation else 0

    @property
    def is_stepping(self) -> bool:
        return self._step > 0

    @property
    def key_rank(self) -> int:
        """The rank of its key in a key bar: high only if the reasons cannot be had without that key."""
        if self._step or (self._explanation and self._explanation.is_outline):
            return 1
        return _LAST_RANK

    def follow(self, explanation: Explanation | None) -> None:
        """Switch to this explanation. If it equals the current one, the step is kept."""
        if explanation is not self._explanation and explanation != self._explanation:
            self._explanation = explanation
            self._step = 0

    def stop(self) -> None:
        self._step = 0

    def action_next_step(self) -> None:
        self._step_by(1)

    def action_previous_step(self) -> None:
        self._step_by(-1)

    def spans(self, next_action: str = "next_step") -> list[Span]:
        """Return the words that are shown now, and the keys that lead on from them."""
        if self.shown is None:
            return []
        words = [*explanation_spans(self.shown, self._board.look), *self.tips(next_action)]
        if not self._step:
            return words
        step = self._step
        count = self.step_count
        counter = f"{step}/{count} " if self._is_narrow else f"Step {step} of {count}: "
        return [Span(counter, "muted"), *words]

    def tips(self, next_action: str = "next_step") -> list[Span]:
        """Return the tips on the keys that step through the proof, or none if it has no steps."""
        key = self._board.keymap.key_label
        count = self.step_count
        if self._explanation is None or not count:
            return []
        if not self._step:
            offer = f"shows why, in {count} steps" if self._explanation.is_outline else "step by step"
            return key_tip(key(next_action), offer, next_action)
        onwards = key_tip(key(next_action), "next" if self._step < count else "ends", next_action)
        if self._is_narrow:
            return onwards
        return onwards + key_tip(key("previous_step"), "back", "previous_step")

    @property
    def _is_narrow(self) -> bool:
        return self._board.app.size.width < _NARROW

    def _step_by(self, by: int) -> None:
        if self.step_count:
            self._step = (self._step + by) % (self.step_count + 1)
            self._board.scroll_to_explanation(self.shown)


def key_tip(key: str, description: str, action: str) -> list[Span]:
    """Return a key and what it does, to follow some words. It can be clicked, and is never wrapped."""
    if not key:
        return []
    words = f" {description}".rstrip().replace(" ", "\xa0")
    return [Span("  "), Span(key, "key", action), Span(words, "muted", action)]
