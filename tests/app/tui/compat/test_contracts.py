"""What Sapper assumes of each of Textual's private names, tried on a bare Textual app.

When Textual's upper bound is raised, a failure here names what has to be mended in `app/tui/compat`.
"""

import asyncio
import os
import re
import signal
from pathlib import Path

import pytest
from textual import drivers, events
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput
from textual.widgets import Static

from tests.app.tui.compat.private_names import touched_by_module

COVERED = set()


def contract(*names):
    COVERED.update(names)
    return lambda test: test


class Bare(App):
    BINDINGS = [("a", "note('plain')")]  # noqa: RUF012 (Textual's way)

    class Noted(Message):
        pass

    def __init__(self):
        super().__init__()
        self.notes = []

    def compose(self):
        yield Static("hello")

    def action_note(self, note):
        self.notes.append(note)

    def on_bare_noted(self):
        self.notes.append("message")


@pytest.fixture
def bare():
    return Bare()


def test_only_compat_touches_private_names():
    assert [module for module in touched_by_module() if not module.startswith("app/tui/compat/")] == []


def test_each_private_name_has_a_contract_and_each_contract_a_use():
    used = set().union(*touched_by_module().values())
    assert used == COVERED if os.name == "posix" else used <= COVERED


@contract("_on_message")
async def test_a_message_can_be_handled_ahead_of_the_queue(bare):
    async with bare.run_test():
        bare.post_message(events.Key("a", "a"))
        await bare._on_message(Bare.Noted())
        assert bare.notes == ["message"]


@contract("_check_bindings")
async def test_checking_the_bindings_runs_the_action_and_says_whether_there_was_one(bare):
    async with bare.run_test():
        assert not await bare._check_bindings("a", priority=True)
        assert not await bare._check_bindings("b")
        assert await bare._check_bindings("a")
        assert bare.notes == ["plain"]


@contract("_exit")
async def test_an_app_knows_at_once_that_it_is_to_end(bare):
    async with bare.run_test():
        assert not bare._exit
        bare.exit()
        assert bare._exit


@contract("_character_to_key")
def test_a_character_has_the_name_that_its_key_event_has():
    from textual._xterm_parser import XTermParser
    from textual.keys import _character_to_key

    assert [key.key for key in XTermParser().feed("fR;?")] == list(map(_character_to_key, "fR;?"))


@contract("_compositor")
async def test_the_compositor_gives_each_line_of_the_screen(bare):
    async with bare.run_test(size=(8, 2)):
        assert [strip.text for strip in bare.screen._compositor.render_strips()] == ["hello   ", " " * 8]


@contract("_batch_count")
async def test_the_batch_count_tells_when_frames_are_held_back(bare):
    async with bare.run_test():
        with bare.batch_update():
            assert bare._batch_count
        assert not bare._batch_count


@contract("_driver", "_app", "_loop")
async def test_the_app_and_its_driver_know_each_other(bare):
    async with bare.run_test():
        assert isinstance(bare._driver, HeadlessDriver)
        assert (bare._driver._app, bare._driver._loop) == (bare, asyncio.get_running_loop())


@contract("_xterm_parser")
def test_the_parser_turns_text_into_events():
    from textual._xterm_parser import XTermParser

    parser = XTermParser()
    press, key = *parser.feed("\x1b[<2;5;3M\x1b[A"), *parser.tick()
    assert (type(press), press.button, press.screen_offset, key.key) == (events.MouseDown, 3, (4, 2), "up")


@contract("_down_buttons")
async def test_a_driver_invents_releases_only_for_the_buttons_in_its_list(bare):
    driver, sent = HeadlessDriver(bare), []
    driver.send_message = sent.append
    for kind, button in ((events.MouseMove, 0), (events.MouseDown, 1), (events.MouseMove, 0)):
        driver._down_buttons.clear()
        driver.process_message(kind(None, 1, 1, 0, 0, button, False, False, False))
    assert [type(each) for each in sent] == [events.MouseMove, events.MouseDown, events.MouseMove]


@contract("_sigtstp_application", "_sigcont_application", "_must_signal_resume")
@pytest.mark.skipif(os.name != "posix", reason="only POSIX suspends a program")
async def test_the_posix_driver_handles_suspension_in_these_methods(bare, monkeypatch):
    from textual.drivers.linux_driver import LinuxDriver

    handlers = {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(os, "kill", lambda *_: None)
    driver = LinuxDriver(bare)
    driver.suspend_application_mode = lambda: None
    assert handlers == {
        signal.SIGTSTP: driver._sigtstp_application,
        signal.SIGCONT: driver._sigcont_application,
    }
    driver._sigtstp_application()
    assert driver._must_signal_resume


@contract("_display", "_compositor")
async def test_each_frame_goes_through_display_as_strips(bare, monkeypatch):
    from textual._compositor import ChopsUpdate, LayoutUpdate

    updates = []
    monkeypatch.setattr(bare, "_display", lambda screen, update: updates.append(update))
    async with bare.run_test(size=(8, 3)) as pilot:
        await pilot.pause()
        whole = next(each for each in updates if isinstance(each, LayoutUpdate))
        assert ["".join(strip.text for strip in line) for line in whole.strips][:2] == ["hello   ", " " * 8]
        bare.query_one(Static).update("again", layout=False)
        await pilot.pause()
        part = next(each for each in reversed(updates) if isinstance(each, ChopsUpdate))
        assert [y for y, _, _ in part.spans] == [0]
        assert {x: strip.text for x, strip in part.chops[0].items()} == {0: "again   "}


@contract("_disable_tooltips", "_disable_notifications")
@pytest.mark.parametrize("wanted", [True, False])
async def test_two_switches_keep_tooltips_and_toasts_off_a_screen(bare, wanted):
    async with bare.run_test(tooltips=wanted, notifications=wanted):
        assert (bare._disable_tooltips, bare._disable_notifications) == (not wanted, not wanted)
        assert len(bare.screen.query("Tooltip, ToastRack")) == 2 * wanted


@contract("_sync_available")
async def test_the_app_notes_a_terminal_that_can_hold_a_frame_back(bare):
    async with bare.run_test() as pilot:
        assert not bare._sync_available
        bare.post_message(TerminalSupportsSynchronizedOutput())
        await pilot.pause()
        assert bare._sync_available


@contract("_enable_mouse_support", "_disable_mouse_support")
@pytest.mark.parametrize("module", ["linux_driver.py", "windows_driver.py", "web_driver.py"])
def test_each_driver_can_turn_the_mouse_off_and_on(module):
    source = Path(drivers.__file__).with_name(module).read_text(encoding="utf-8")
    assert "?1003h" in source.partition("def _enable_mouse_support(self)")[2].partition(" def ")[0]
    assert "?1003l" in source.partition("def _disable_mouse_support(self)")[2].partition(" def ")[0]


@pytest.mark.parametrize("module", ["win32.py", "web_driver.py"])
def test_the_other_drivers_only_feed_and_tick_a_parser_that_they_make_by_name(module):
    source = Path(drivers.__file__).with_name(module).read_text(encoding="utf-8")
    assert len(re.findall(r"parser = XTermParser\(debug=[\w.]+\)", source)) == 1
    assert set(re.findall(r"\bparser\.(\w+)", source)) == {"feed", "tick"}
