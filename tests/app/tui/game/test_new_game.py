import pytest

from app.store.config.last_choice import load_choice
from app.store.disk import data_folder
from core import Settings

T = ("*...", "....", "...*")


async def fill(player, **fields):
    for field, text in fields.items():
        player.app.screen.query_one(f"#{field}").focus()
        await player.settle()
        await player.keys("end", "ctrl+u", *text)


def line_of(player, name):
    return " ".join(next(line for line in player.lines if f"│ {name}" in line).split())


async def test_a_level_by_keys(play):
    async with play(*T) as player:
        await player.keys("n", "right", "right", "enter")
        assert player.session.game.settings.level == "expert"
        assert player.session.origin == "fresh"


async def test_rules_by_mouse_and_all_of_it_fits(play):
    async with play(*T) as player:
        await player.keys("n")
        for words in ("Intermediate", "question marks", "Safe", "flagging", "Start"):
            await player.click_on(words + "  " * (words == "Start"))
        settings = player.session.game.settings
        assert (settings.level, settings.first_click, settings.win) == ("intermediate", "safe", "flags")


async def test_fair_and_strict_play_are_in_sight_and_are_remembered(play):
    async with play(*T) as player:
        await player.keys("n", *["down"] * 6, "right")
        assert "a forced guess never loses" in line_of(player, "Fair play")
        await player.keys("down", "right", "enter")
        assert (player.session.game.settings.fair, player.session.game.settings.strict) == (True, True)
    assert load_choice(data_folder()).settings == Settings(fair=True, strict=True)


async def test_more_is_folded_until_one_of_its_rules_is_not_the_usual_one(play):
    async with play(*T) as player:
        await player.keys("n", *["down"] * 9)
        assert ("Win by" in player.text, player.app.focused.id) == (False, "submit")
        await player.keys("up", "enter", "down", "down", "right", "enter")
        assert player.session.game.settings.first_click == "safe"
        await player.keys("n")
        assert "Win by" in player.text
        assert "Cancel" in player.text


def test_the_choice_that_an_earlier_release_stored_is_kept(home):
    home.mkdir()
    size = '"rows": 5, "columns": 6, "mines": 7, "mines_text": ""'
    rules = '"first_click": "safe", "win": "clear", "no_guess": false, "question_marks": false'
    (home / "last-choice.json").write_text(f"{{{size}, {rules}}}")
    assert load_choice(data_folder()).settings == Settings(5, 6, 7, first_click="safe")


async def test_a_custom_game_is_remembered_but_for_its_seed(play):
    async with play(*T) as player:
        await player.keys("n")
        await fill(player, rows="10", columns="20", mines="15%", seed="42")
        assert "(30 mines)" in line_of(player, "Mines")
        await player.keys("enter")
        assert player.session.game.settings == Settings(10, 20, 30, seed=42)
        await player.keys("n")
        assert "15%" in line_of(player, "Mines")
    assert load_choice(data_folder()).settings == Settings(10, 20, 30)


@pytest.mark.parametrize(
    ("fields", "name", "note"),
    [
        ({"rows": "0"}, "Rows", "from 1 to 1000, not 0"),
        ({"columns": "[b]"}, "Columns", "a whole number from 1 to 1000, not"),
        ({"rows": ""}, "Rows", "a whole number from 1 to 1000"),
        ({"rows": "3", "columns": "3"}, "Mines", "from 1 to 8 on a 3 x 3 board, not 10"),
        ({"rows": "1", "columns": "1"}, "Columns", "from 2 to 1000"),
        ({"mines": "100%"}, "Mines", "from 1 to 80"),
        ({"seed": str(2**63)}, "Seed", f"from 0 to {2**63 - 1}"),
    ],
)
async def test_a_bad_value_is_explained_beside_its_field_and_starts_nothing(play, fields, name, note):
    async with play(*T) as player:
        before = player.session
        await player.keys("n")
        await fill(player, **fields)
        assert note in line_of(player, name)
        await player.keys("enter")
        assert player.session is before
        assert player.app.focused.id == name.lower()


async def test_markup_in_a_field_is_quoted_as_typed(play):
    async with play(*T) as player:
        await player.keys("n")
        await fill(player, columns="[b]")
        assert "'[b]'" in player.text


async def test_escape_leaves_the_game_as_it_was(play):
    async with play(*T) as player:
        await player.click("2B")
        before = player.session
        await player.keys("n", "right", "escape")
        assert (player.session, player.session.paused, player.drawn("2B")) == (before, False, "1")


@pytest.mark.parametrize("stored", ["", "[]", "{}", '{"rows": 0}', "\0\xff"])
def test_a_damaged_memory_means_the_default(home, stored):
    home.mkdir()
    (home / "last-choice.json").write_text(stored)
    assert load_choice(data_folder()).settings == Settings()


async def test_a_hopeless_no_guess_board_is_said_to_be_so(play):
    async with play(settings=Settings(4, 4, 12, no_guess=True), threads=True) as player:
        await player.click("2B")
        await player.until("fewer mines")
        assert player.state == "ready"


async def test_a_long_search_shows_progress_and_can_be_cancelled(play):
    async with play(settings=Settings(1000, 1000, 250_000, seed=1, no_guess=True), threads=True) as player:
        await player.keys("space")
        await player.until("Searching")
        await player.keys("escape")
        await player.keys("f")
        assert (player.state, player.mines_left) == ("ready", 249_999)


@pytest.mark.parametrize("size", [(80, 21), (80, 24), (80, 25), (120, 40)])
async def test_more_stays_under_the_pointer_and_all_is_in_sight(play, size):
    def row_of_more():
        return next(y for y, line in enumerate(player.lines) if " More: " in line)

    async with play(*T, size=size) as player:
        await player.keys("n")
        before = row_of_more()
        for words in ("▶ More", "▼ More"):
            await player.click_on(words)
            assert (row_of_more(), "Cancel" in player.text) == (before, True)


async def test_a_narrow_window_splits_no_option_over_two_lines(play):
    async with play(*T, size=(40, 12)) as player:
        await player.keys("n")
        await player.click_on("Ranked beginner")
        await player.keys("enter")
        assert player.session.game.settings.level == "ranked-beginner"
