"""The driver for Windows, from the console's input records to the board."""

import json
import subprocess
import sys

import pytest

from tests.support import ROOT

OURS = "app.tui.compat.windows_driver:SapperWindowsDriver"
STOCK = "textual.drivers.windows_driver:WindowsDriver"
MISHAPS = {
    "a lost release": "\x1b[<35;@M\x1b[<0;@M\x1b[<35;@M",
    "a side button": "\x1b[<128;@M\x1b[<128;@m",
}


@pytest.fixture
def outcome(tmp_path):
    def of(text, driver=OURS):
        result = tmp_path / "result.json"
        command = [sys.executable, "-m", "tests.support.windows_console", driver, text, str(result)]
        if sys.platform == "win32":
            streams = {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own
        else:
            streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        subprocess.run(command, cwd=ROOT, timeout=60, check=True, **streams)
        return tuple(json.loads(result.read_text()))

    return of


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_that_loses_with_textuals_driver_reveals_nothing(outcome, mishap):
    assert outcome(MISHAPS[mishap], STOCK)[0] == "lost"
    assert outcome(MISHAPS[mishap]) == ("playing", "####")


def test_a_real_click_reveals(outcome):
    assert outcome("\x1b[<0;@M\x1b[<0;@m")[0] == "lost"


def test_a_right_click_flags_after_a_malformed_report(outcome):
    assert outcome("\x1b[<0;NaN;NaNM\x1b[<2;@M\x1b[<2;@m") == ("playing", "F###")
