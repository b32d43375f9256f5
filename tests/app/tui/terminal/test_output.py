from threading import Event, Semaphore

from app.tui.terminal.output import STATUS_QUERY, TerminalWriter

FRAME = "x" * 1500


def test_a_terminal_that_stops_reading_holds_up_frames_and_never_the_sender():
    reading, caught_up, written = Event(), Event(), []
    output = TerminalWriter(lambda text: reading.wait() and written.append(text), caught_up.set)
    output.send("a" * 5000)
    output.drain(timeout=0.01)
    assert not output.has_room()
    reading.set()
    assert caught_up.wait(10) and output.has_room()
    output.drain(timeout=10)
    assert "".join(written) == "a" * 5000


def test_a_terminal_that_answers_is_sent_no_more_than_it_has_nearly_drawn():
    wakes = Semaphore(0)
    output = TerminalWriter(lambda _: None, wakes.release)
    output.send_frame(FRAME)
    output.note_reply()
    for _ in range(2):
        output.send_frame(FRAME)
    output.drain(timeout=10)
    assert not output.has_room()
    output.note_reply()
    assert wakes.acquire(blocking=False) and output.has_room()


def test_a_terminal_that_never_answers_is_asked_once_and_not_waited_for():
    written = []
    output = TerminalWriter(written.append, lambda: None)
    for _ in range(5):
        output.send_frame(FRAME)
        output.drain(timeout=10)
        assert output.has_room()
    assert "".join(written).count(STATUS_QUERY) == 1


def test_an_answer_that_was_lost_is_not_waited_for_for_ever():
    output = TerminalWriter(lambda _: None, lambda: None)
    output.send_frame(FRAME)
    output.note_reply()
    output.send_frame(2 * FRAME)
    output.drain(timeout=10)
    assert not output.has_room()
    output.stop_expecting_replies()
    assert output.has_room()


def test_a_late_first_answer_does_not_leave_it_waiting_for_one_that_was_never_asked_for():
    output = TerminalWriter(lambda _: None, lambda: None)
    for _ in range(4):
        output.send_frame(FRAME)
    output.drain(timeout=10)
    output.note_reply()
    assert output.has_room()
    output.send_frame(FRAME)
    assert not output.has_room()
