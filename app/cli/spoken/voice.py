"""What is said: it is spelt for the ear, kept for `again`, and given a few items at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from time import monotonic

from app.wording.speech import aloud, in_words
from core.errors import ProgressWatch
from core.grid import Grid

_MORE = "Enter for more."
_PATIENCE_SECONDS = 2


class Voice:
    def __init__(self) -> None:
        self.column_words = True
        self.last_said = ""
        self._unsaid: Iterator[str] | None = None

    @property
    def has_offered_more(self) -> bool:
        return self.last_said.endswith(_MORE)

    def spelling(self, letters: str) -> str:
        return in_words(letters) if self.column_words else letters

    def say(self, text: str, grid: Grid) -> None:
        self.last_said = text
        for line in filter(None, text.splitlines()):
            print(aloud(line, grid, column_words=self.column_words), flush=True)

    def some_of(self, items: Iterable[str], page_length: int, joint: str = "\n") -> str:
        """Return the first few items, and keep any others for `more`."""
        pages = _pages(iter(items), page_length, joint)
        return self._first_of(next(pages), pages)

    def in_steps(self, claim: str, *steps: str) -> str:
        """Return what a proof shows, and keep its numbered steps to be heard one at a time."""
        return self._first_of(claim, (f"Step {step}" for step in steps))

    def more(self) -> str:
        unsaid, self._unsaid = self._unsaid, None
        return self._first_of(next(unsaid), unsaid) if unsaid else "There is no more."

    def drop_the_rest(self) -> None:
        self._unsaid = None

    def _first_of(self, first: str, others: Iterator[str]) -> str:
        """A short reply leaves what was kept before, so that a question need not end a proof."""
        following = next(others, None)
        if following is None:
            return first
        self._unsaid = chain([following], others)
        return f"{first}\n{_MORE}"

    def search_notice(self) -> ProgressWatch:
        """Return a watch that mentions a long search once, since a changing line would be read each time."""
        started, told = monotonic(), False

        def watch(_progress: float) -> None:
            nonlocal told
            if not told and monotonic() - started > _PATIENCE_SECONDS:
                told = True
                print("Searching for a board.", flush=True)

        return watch


def _pages(items: Iterator[str], length: int, joint: str) -> Iterator[str]:
    while page := joint.join(islice(items, length)):
        yield page.removesuffix(".") + "."
