"""Drawing and encoding pictures off the screen's thread, and caching the results."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import partial
from time import perf_counter

from app.jobs import Job, Jobs, JobSlot
from app.tui.terminal.picture_protocols import PictureProtocol
from app.tui.terminal.pictures import Picture
from app.tui.terminal.reports import CharacterSize

MAX_CACHED_PICTURES = 1024
_JOB_SECONDS = 0.008  # then a hint or a ruling gets its turn on the job thread


class PictureCache:
    """Caches the encoded pictures that were used last, for one protocol and one size of character."""

    def __init__(
        self, protocol: PictureProtocol, character: CharacterSize, jobs: Jobs, on_drawn: Callable[[], object]
    ) -> None:
        """`on_drawn` is called when pictures that were requested are ready."""
        self._protocol = protocol
        self._character = character
        self._slot = JobSlot(jobs)
        self._on_drawn = on_drawn
        self._encoded: OrderedDict[Picture, str] = OrderedDict()
        self._requested: list[Picture] = []
        self._ahead: list[Picture] = []  # drawn when nothing is requested
        self._is_drawing = False

    def __len__(self) -> int:
        return len(self._encoded)

    def get(self, picture: Picture) -> str | None:
        """Return a picture's data, or None if it has not been drawn."""
        data = self._encoded.get(picture)
        if data is not None:
            self._encoded.move_to_end(picture)
        return data

    def request(self, pictures: Iterable[Picture]) -> None:
        """Have these pictures drawn next, in place of any that were requested before."""
        self._requested = list(pictures)
        if self._requested and not self._is_drawing:
            self._start_job()

    def close(self) -> None:
        """Stop drawing."""
        self._slot.cancel()

    def _start_job(self) -> None:
        pictures = self._requested or self._ahead
        self._is_drawing = bool(pictures)
        if pictures:
            self._slot.start(partial(self._draw_some, pictures.copy()), self._store)

    def _draw_some(self, pictures: list[Picture], _: Job) -> dict[Picture, str]:
        """Return the data of as many pictures as one job has time for, and at least one."""
        deadline = perf_counter() + _JOB_SECONDS
        drawn = {}
        for picture in pictures:
            columns, lines = picture.size
            width = int(columns * self._character.width)
            height = int(lines * self._character.height)
            drawn[picture] = self._protocol.encode(picture.draw(width, height))
            if perf_counter() > deadline:
                break
        return drawn

    def _store(self, drawn: dict[Picture, str]) -> None:
        self._encoded.update(drawn)
        while len(self._encoded) > MAX_CACHED_PICTURES:
            self._encoded.popitem(last=False)
        awaited = [picture for picture in self._requested if picture in drawn]
        self._requested = [picture for picture in self._requested if picture not in drawn]
        likely = dict.fromkeys([*self._ahead, *(each for one in awaited for each in one.likely_next())])
        self._ahead = [each for each in likely if each not in self._encoded and each not in drawn]
        del self._ahead[MAX_CACHED_PICTURES // 8 :]  # or they would push out those in use
        if awaited:
            self._on_drawn()
        self._start_job()
