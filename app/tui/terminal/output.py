"""Sending to a terminal without ever waiting for it, and knowing how far behind it is.

Buffers on the way, such as ssh's, take in seconds of output at once. So now and then the terminal is
asked for its status, and its answer shows that it has drawn all that came before the question.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread

STATUS_QUESTION, STATUS_ANSWER = "\x1b[5n", b"\x1b[0n"

_MOST_BEHIND = 2000  # characters: a fifth of a second on a slow line
_ASK_EVERY = 500


class Output:
    """`write` may block or fail, and runs on a thread of its own. Any thread may call `caught_up`."""

    def __init__(self, write: Callable[[str], object], caught_up: Callable[[], object]) -> None:
        self._write, self._caught_up = write, caught_up
        self._queue: SimpleQueue[str] = SimpleQueue()
        self._progress = Condition()
        self._sent = self._written = self._drawn = self._asked_at = 0  # characters, since the start
        self._discarded = 0  # up to here, what is not yet written never will be
        self._questions: deque[int] = deque()  # how much had been sent as each unanswered one went
        self._answers = False  # until a terminal has shown that it does, it is not waited for
        self._awaited = False
        Thread(target=self._serve, name="output", daemon=True).start()

    @property
    def expects_an_answer(self) -> bool:
        return self._answers and bool(self._questions)

    def send(self, text: str) -> None:
        with self._progress:
            self._sent += len(text)
        self._queue.put(text)

    def send_frame(self, frame: str) -> None:
        with self._progress:
            end = self._sent + len(frame)
            if end - self._asked_at >= _ASK_EVERY and (self._answers or not self._questions):
                frame += STATUS_QUESTION
                self._asked_at = self._sent + len(frame)
                self._questions.append(self._asked_at)
        self.send(frame)

    def has_room(self) -> bool:
        """Whether a frame would be drawn soon. If not, `caught_up` is called as soon as one would."""
        with self._progress:
            self._awaited = self._is_behind
            return not self._awaited

    def answered(self) -> None:
        with self._progress:
            if self._questions:
                self._answers, self._drawn = True, self._questions.popleft()
            self._tell()

    def stop_expecting_answers(self) -> None:
        """Answers can be lost, as when the program is suspended. The next one to come is trusted again."""
        with self._progress:
            self._answers = False
            self._questions.clear()
            self._tell()

    def drain(self, patience: float) -> bool:
        """Wait until all is written. Return False if the terminal takes nothing for `patience` seconds."""
        with self._progress:
            while self._written < self._sent and self._progress.wait(patience):
                pass
            return self._written == self._sent

    def discard(self) -> None:
        """Drop what still waits to be written, so that what is sent next goes first."""
        with self._progress:
            self._discarded = self._sent

    @property
    def _is_behind(self) -> bool:
        # Frames that went out before the first answer carry no question, so none may be left to wait for.
        return self._sent - (self._drawn if self.expects_an_answer else self._written) > _MOST_BEHIND

    def _tell(self) -> None:
        self._progress.notify_all()
        if self._awaited and not self._is_behind:
            self._awaited = False
            self._caught_up()

    def _serve(self) -> None:
        while True:
            text = self._queue.get()
            for start in range(0, len(text), _MOST_BEHIND):  # in pieces, so that slow progress shows
                piece = text[start : start + _MOST_BEHIND]
                if self._written >= self._discarded:
                    with suppress(OSError):  # the terminal has closed, which the input side reports
                        self._write(piece)
                with self._progress:
                    self._written += len(piece)
                    self._tell()
