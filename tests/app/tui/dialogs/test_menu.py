import re

import pytest

from app.tui.analysis.screen import AnalysisScreen
from app.tui.dialogs.signposts import signposts
from app.tui.drills.screen import DrillScreen
from app.tui.game.screen import GameScreen
from app.tui.history.screen import HistoryScreen
from app.tui.replay.screen import ReplayScreen
from core.records.timeline import Timeline
from tests.support.races import EVEN

OTHER_PAGES = {
    ReplayScreen: ("", "Space Play or stop"),
    HistoryScreen: ("s", "E Export the chosen game to a file"),
    DrillScreen: ("d", "c Drill against the clock, or at leisure again"),
    AnalysisScreen: ("a", "f Put a flag, which the solver checks"),
}


def listed(player):
    """Return the menu's lines that are in view."""
    boxed = [found[1] for line in player.lines if (found := re.search("│(.*)│", line))]
    return [line for each in boxed[1:] if (line := " ".join(re.sub("[▁-█]", "", each).split()))]


def opening(play, page):
    replay = page is ReplayScreen
    return play(page=lambda app: app.navigator.replay_screen(Timeline(EVEN))) if replay else play()


async def test_what_has_no_key_of_its_own_is_found_and_says_where_it_is(play):
    wanted = {
        "fair": "n Fair play",
        "evil": "n Levels up to Evil",
        "hard": "n No guessing, graded logic",
        "race": "v Race a ghost",
        "fewest": "v Fewest clicks",
        "history": "s History",
        "charts": "s History",
        "report": "s Report",
        "lesson": "d Lessons and drills",
        "timed": "d Drills against the clock",
        "paste": "a Edit or paste",
        "dim": ", Aids",
        "live": ", Live figures",
        "term": "? Terms",
        "reader": "? For screen readers",
        "zzz": "No command",
        # A command comes before all else that has its name.
        "flag": "f Plant",
        "review": "v Review the last",
        "drills": "d Lessons and drills",
        "new": "n New game",
    }
    async with play() as player:
        await player.keys(":")
        for typed, first in wanted.items():
            await player.keys("ctrl+u", *typed)
            assert listed(player)[0].startswith(first), typed


async def test_a_signpost_leads_there(play):
    async with play() as player:
        await player.keys(":", *"strict", "enter")
        await player.until("a needless guess always loses")


async def test_the_help_has_every_signpost(play):
    async with play(size=(80, 140)) as player:
        signs = signposts(player.app.page.descriptions)
        await player.keys("?")
        assert "Race a ghost" in player.text
        assert [sign.text for sign in signs if sign.text not in player.text] == []


@pytest.mark.parametrize("page", [GameScreen, *OTHER_PAGES])
async def test_no_line_is_cut_off_at_80_columns(play, page):
    async with opening(play, page) as player:
        await player.keys(*OTHER_PAGES.get(page, [""])[0], ":")
        for _ in range(5):
            assert "…" not in " ".join(listed(player))
            await player.keys(*["down"] * 15)


@pytest.mark.parametrize("page", OTHER_PAGES)
async def test_a_screen_lists_its_own_commands_first_and_only_keys_that_work(play, page):
    key, first = OTHER_PAGES[page]
    async with opening(play, page) as player:
        await player.keys(*key, ":")
        assert isinstance(player.app.page, page)
        assert listed(player)[0] == first
        assert "t Next theme" not in listed(player)[:6]
        await player.keys(*"quit")
        assert listed(player) == ["Ctrl+C Quit"]  # q closes these screens


async def test_a_narrow_menu_wraps_its_lines(play):
    async with play(size=(40, 12)) as player:
        await player.keys(":", *"race")
        assert " ".join(listed(player)).startswith("v Race a ghost: r in a review or a replay G In a race")


async def test_page_keys_go_through_the_list_and_stop_at_its_ends(play):
    async with play() as player:
        await player.keys(":")
        first_page = listed(player)
        await player.keys("pagedown", "pagedown")
        assert not set(listed(player)) & set(first_page)
        await player.keys("pageup", "pageup", "pageup")
        assert listed(player) == first_page


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_box_stays_where_it_is_when_nothing_matches(play, size):
    async with play(size=size) as player:
        await player.keys(":")
        box = player.app.screen.query_one(".dialog")
        before = box.region
        await player.keys(*"zzz")
        assert (listed(player), box.region) == (["No command matches."], before)
