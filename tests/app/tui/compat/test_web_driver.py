"""Sapper as `textual serve` runs it: through pipes, in packets."""

import json
import os
import subprocess
import sys
from threading import Timer

import pyte
import pytest

DATA, META = b"D", b"M"


class Browser:
    def __init__(self, process):
        self.process = process
        self.screen = pyte.Screen(90, 26)
        self._stream = pyte.ByteStream(self.screen)
        self.screen.write_process_input = self.type
        assert process.stdout.readline() == b"__GANGLION__\n"

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, kind, payload):
        self.process.stdin.write(kind + len(payload).to_bytes(4, "big") + payload)
        self.process.stdin.flush()

    def type(self, text):
        self.send(DATA, text.encode())

    def tell(self, **meta):
        self.send(META, json.dumps(meta).encode())

    def click(self, words, button, after=0):
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if words in line)
        report = f"\x1b[<{button};{line.index(words) + after + 1};{y + 1}"
        self.type(f"{report}M{report}m")

    def wait_for(self, condition):
        holds = condition if callable(condition) else lambda: condition in self.text
        while not holds():
            header = self.process.stdout.read(5)
            assert header[:1] == DATA, self.text
            self._stream.feed(self.process.stdout.read(int.from_bytes(header[1:], "big")))


@pytest.fixture
def browser(tmp_path):
    (tmp_path / "t.txt").write_text("start: 2B\n*...\n....\n...*\n")
    served = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver", "COLUMNS": "90", "ROWS": "26"}
    with subprocess.Popen(
        [sys.executable, "-m", "app", "open", str(tmp_path / "t.txt"), "--ascii"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | served,
    ) as process:
        watchdog = Timer(60, process.kill)
        watchdog.start()
        try:
            browser = Browser(process)
            browser.wait_for(lambda: "Quit" in browser.screen.display[25])
            yield browser
        finally:
            watchdog.cancel()
            process.kill()


def test_the_mouse_plays_and_a_side_button_does_nothing(browser):
    browser.click(" . ", 128, after=1)
    browser.click(" . ", 2, after=1)
    browser.wait_for("F 1")
    assert "Playing" in browser.text


def test_typing_in_a_dialog_after_a_resize_and_then_closing_the_page(browser):
    browser.tell(type="resize", width=80, height=24)
    browser.wait_for(lambda: "Quit" in browser.screen.display[23])
    browser.type("n\t12\t13\t14\t15\r")
    browser.wait_for("12x13  seed 15")
    browser.tell(type="quit")
    assert browser.process.communicate(timeout=30)[0].endswith(b'{"type": "exit"}')
    assert browser.process.returncode == 0
