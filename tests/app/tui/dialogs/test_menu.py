import re

import pytest
from textual.widgets import OptionList

from app.tui.analysis.screen import AnalysisScreen
from app.tui.dialogs.signposts import signposts
from app.tui.drills.course_screen import CourseScreen
from app.tui.game.screen import GameScreen
from app.tui.history.screen import HistoryScreen
from app.tui.replay.screen import ReplayScreen
from core.records.timeline import Timeline
from tests.support.races import EVEN

PLACES = ["Play", "Daily", "Learn", "Solve", "History"]
OTHER_PAGES = {
    ReplayScreen: ("", "Space Play or stop"),
    HistoryScreen: ("s", "Tab Next page: games, charts, bests, days, report"),
    CourseScreen: ("d", "c A minute against the clock, on the selected chapter"),
    AnalysisScreen: ("a", "0 Type a number, or click a cell to count up"),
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
        "evil": "Play Choose a level",
        "hard": "n No guessing, graded logic",
        "race": "v Race a ghost",
        "fewest": "v Fewest clicks",
        "history": "History Your games",
        "charts": "History Your games",
        "report": "s Report",
        "lesson": "d The course",
        "timed": "d Drills against the clock",
        "paste": "Solve Enter any position",
        "dim": ", Aids",
        "live": ", Live figures",
        "term": "? Terms",
        "reader": "? For screen readers",
        "zzz": "No command",
        # A command comes before all else that has its name.
        "flag": "f Place",
        "review": "v Review the last",
        "drills": "d The course",
        "new": "n New game",
    }
    async with play() as player:
        await player.keys(":")
        for typed, first in wanted.items():
            await player.keys("ctrl+u", *typed)
            assert listed(player)[0].startswith(first), typed


@pytest.mark.parametrize("from_page", ["", "s"])
async def test_the_menu_leads_with_the_places_and_each_opens(play, from_page):
    screens = ["NewGameDialog", "DailyDialog", "CourseScreen", "AnalysisScreen", "HistoryScreen"]
    async with play("*.*", "...", start="2B") as player:
        for index, screen in enumerate(screens):
            await player.keys(*from_page, ":")
            assert [line.split()[0] for line in listed(player)[:5]] == PLACES
            await player.keys(*["down"] * index, "enter")
            await player.until(lambda screen=screen: type(player.app.screen).__name__ == screen)
            await player.keys("escape")
            await player.until(lambda: player.app.screen is player.app.game_screen)
        assert not player.session.helped


async def test_the_arrows_pass_over_the_titles_of_sections(play):
    async with play() as player:
        await player.keys(":", *["down"] * 5)
        assert listed(player)[5:7] == ["Playing", "Space Reveal, or chord on a number"]
        await player.keys("enter")
        await player.until(lambda: player.state == "playing")


@pytest.mark.parametrize("page", [GameScreen, *OTHER_PAGES])
async def test_the_menu_has_every_command_of_a_page(play, page):
    async with opening(play, page) as player:
        await player.keys(*OTHER_PAGES.get(page, [""])[0], ":")
        lines = "\n".join(str(option.prompt) for option in player.app.screen.query_one(OptionList).options)
        missing = {name for name, text in player.app.page.descriptions.items() if text not in lines}
        assert missing <= {"menu", "close", "leave"}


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
        assert [line.split()[0] for line in listed(player)[:5]] == PLACES
        assert listed(player)[6] == first
        assert "t Next theme" not in listed(player)[:9]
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
