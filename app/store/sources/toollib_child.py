"""The process that runs ms_toollib: a replay's bytes come in, and plain JSON goes out.

It is run as a script, and imports nothing of Sapper.
"""

import json
import sys
from contextlib import suppress
from typing import Any

NO_LIBRARY = 69  # an exit status that no abort gives

_MEMORY = 2 * 2**30


class NoLibrary(Exception):
    """ms_toollib cannot be had. The text is why it failed to load, or is empty if it is not installed."""


def main(format: str) -> int:
    limit_damage()
    try:
        parsed = parse(format, sys.stdin.buffer.read())
    except NoLibrary as error:
        print("\n" + json.dumps(str(error)))
        return NO_LIBRARY
    print("\n" + json.dumps(parsed))
    return 0


def parse(format: str, data: bytes) -> dict[str, Any]:
    """A bad file ends the process that calls this."""
    try:
        import ms_toollib
    except Exception as error:
        is_missing = isinstance(error, ModuleNotFoundError) and error.name == "ms_toollib"
        raise NoLibrary("" if is_missing else f"{type(error).__name__}: {error}") from None

    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=data)
    video.parse()
    samples: list[tuple[int, int, int]] = []
    buttons = []  # each code, with the index of its sample
    for timed in video.events:
        if (event := timed.event).is_mouse():
            mouse = event.unwrap_mouse()
            if (code := mouse.mouse) != "mv":
                buttons.append((code, len(samples)))
            samples.append((round(1000 * timed.time), mouse.x, mouse.y))
    return {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mines": video.mine_num,
        "cell_size": video.pix_size,
        "samples": samples,
        "buttons": buttons,
        "player": video.player_identifier,
        "program": video.software,
        "started_us": video.start_time,
        "mode": video.mode,
        # Only a file with a checksum is from the program that saw the game, and so can tell of help.
        "helped": format == "evf" and video.is_completed and not video.is_fair and any(video.checksum),
    }


def limit_damage() -> None:
    """An abort is an ordinary answer here, so it should leave no core dump and call no crash reporter."""
    if sys.platform == "win32":
        return
    import resource
    import signal

    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MEMORY)):
        with suppress(OSError, ValueError):
            resource.setrlimit(limit, (most, most))
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        # A crash reporter ignores the limit above. Python's own handlers would run too late.
        libc = ctypes.CDLL(None)
        libc.signal(signal.SIGABRT, libc._exit)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
