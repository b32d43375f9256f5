import asyncio

from app.tui.widgets.timer import OneShotTimer

SOON = 0.001
NEVER = 3600


async def test_a_second_start_leaves_the_pending_call_alone(play):
    async with play() as player:
        timer = OneShotTimer(player.app.page)
        calls = asyncio.Queue()
        timer.start(SOON * 2, lambda: calls.put_nowait("first"))
        timer.start(SOON, lambda: calls.put_nowait("second"))
        assert await asyncio.wait_for(calls.get(), 10) == "first"


async def test_it_starts_again_after_a_call_and_after_a_cancel(play):
    async with play() as player:
        timer = OneShotTimer(player.app.page)
        calls = asyncio.Queue()
        timer.start(NEVER, lambda: calls.put_nowait("cancelled"))
        timer.cancel()
        for name in ("after the cancel", "after the call"):
            timer.start(SOON, lambda name=name: calls.put_nowait(name))
            assert await asyncio.wait_for(calls.get(), 10) == name
