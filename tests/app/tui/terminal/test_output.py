from threading import Event, Semaphore

from app.tui.terminal.output import STATUS_QUESTION, Output

FRAME = "x" * 1500


def test_a_terminal_that_stops_reading_holds_up_frames_and_never_the_sender():
    reading, caught_up, written = Event(), Event(), []
    output = Output(lambda text: reading.wait() and written.append(text), caught_up.set)
    output.send("a" * 5000)
    output.drain(patience=0.01)
    assert not output.has_room()
    reading.set()
    assert caught_up.wait(10) and output.has_room()
    output.drain(patience=10)
    assert "".join(written) == "a" * 5000


def test_a_terminal_that_answers_is_sent_no_more_than_it_has_nearly_drawn():
    wakes = Semaphore(0)
    output = Output(lambda _: None, wakes.release)
    output.send_frame(FRAME)
    output.answered()
    for _ in range(2):
        output.send_frame(FRAME)
    output.drain(patience=10)
    assert not output.has_room()
    output.answered()
    assert wakes.acquire(blocking=False) and output.has_room()


def test_a_terminal_that_never_answers_is_asked_once_and_not_waited_for():
    written = []
    output = Output(written.append, lambda: None)
    for _ in range(5):
        output.send_frame(FRAME)
        output.drain(patience=10)
        assert output.has_room()
    assert "".join(written).count(STATUS_QUESTION) == 1


def test_an_answer_that_was_lost_is_not_waited_for_for_ever():
    output = Output(lambda _: None, lambda: None)
    output.send_frame(FRAME)
    output.answered()
    output.send_frame(2 * FRAME)
    output.drain(patience=10)
    assert not output.has_room()
    output.stop_expecting_answers()
    assert output.has_room()


def test_a_late_first_answer_does_not_leave_it_waiting_for_one_that_was_never_asked_for():
    output = Output(lambda _: None, lambda: None)
    for _ in range(4):
        output.send_frame(FRAME)
    output.drain(patience=10)
    output.answered()
    assert output.has_room()
    output.send_frame(FRAME)
    assert not output.has_room()
