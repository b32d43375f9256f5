"""A program that plays through one of the Windows drivers, and types into that driver's console.

    python -m tests.support.windows_console DRIVER TEXT RESULT_FILE

On Windows the console is real. Elsewhere a queue stands in for the few calls that read it.
In the text, `@` stands for the place of the mine in the corner.
"""

import asyncio
import ctypes
import json
import os
import sys
import time
from collections import deque
from pathlib import Path
from unittest.mock import Mock

KEY_EVENT, WAIT_TIMEOUT = 1, 0x102


def fake_the_console():
    waiting = deque()

    def write(_handle, records, *_):
        waiting.extend(records)

    def wait(*_):
        time.sleep(0.01)
        return 0 if waiting else WAIT_TIMEOUT

    def read(_handle, records, most, count):
        count._obj.value = min(len(waiting), most)
        for index in range(count._obj.value):
            records._obj[index] = waiting.popleft()

    calls = {"WriteConsoleInputW": write, "WaitForMultipleObjects": wait, "ReadConsoleInputW": read}
    ctypes.WinDLL = lambda *_, **__: Mock(GetStdHandle=Mock(return_value=1), **calls)
    sys.modules["msvcrt"] = Mock()


def type_into_the_console(text):
    from textual.drivers import win32

    records = (win32.INPUT_RECORD * len(text))()
    for record, character in zip(records, text, strict=True):
        record.EventType, key = KEY_EVENT, record.Event.KeyEvent
        key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = True, 1, character
    console = win32.HANDLE(win32.GetStdHandle(win32.STD_INPUT_HANDLE))
    win32.KERNEL32.WriteConsoleInputW(console, records, len(records), ctypes.byref(win32.DWORD()))


def main(driver, text, result_file):
    os.environ["TEXTUAL_DRIVER"] = driver
    from app.application import SapperApp
    from app.play import new_records
    from app.play.games_in_play import GamesInPlay
    from app.store.disk import data_folder
    from core import Cell, Layout
    from core.game import settings_for
    from tests.support.player import Player

    if sys.platform != "win32":
        fake_the_console()
    layout, in_play = Layout(["*...", "....", "...*"]), GamesInPlay(data_folder())
    in_play.begin(new_records.practice_on_layout(settings_for(layout, Cell(1, 1)), layout))

    async def play(pilot):
        player = Player(pilot, None)
        await player.until("Quit")
        await asyncio.sleep(0.2)  # a console tells its size a moment after the start
        x, y = player.region_of("1A").offset
        type_into_the_console(text.replace("@", f"{x + 1};{y + 1}") + "t")
        await player.until("Theme")  # so all that came before the last key has been dealt with
        Path(result_file).write_text(json.dumps([player.state, player.board[0]]))
        pilot.app.exit()

    SapperApp(in_play).run(auto_pilot=play)


if __name__ == "__main__":
    main(*sys.argv[1:])
