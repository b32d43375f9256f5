"""The process that runs ms_toollib: a replay's bytes come in, and plain JSON goes out.

It is run as a script, and imports nothing of Sapper.
"""

import json
import sys
from contextlib import suppress

NOT_INSTALLED = 69  # an exit status that no abort gives

_MEMORY = 2 * 2**30


def main(format: str) -> int:
    _limit_damage()
    try:
        import ms_toollib
    except ImportError:
        return NOT_INSTALLED
    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=sys.stdin.buffer.read())
    video.parse()
    timed = ((event.time, event.event) for event in video.events)
    mouse = ((seconds, event.unwrap_mouse()) for seconds, event in timed if event.is_mouse())
    parsed = {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mines": video.mine_num,
        "cell_size": video.pix_size,
        "events": [(round(1000 * seconds), event.mouse, event.x, event.y) for seconds, event in mouse],
        "player": video.player_identifier,
        "program": video.software,
    }
    print("\n" + json.dumps(parsed))
    return 0


def _limit_damage() -> None:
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
