import re

from core import Settings

ONE_ONE = ("..*.", "..*.", "....", ".*..")
BEGINNER = Settings(9, 9, 10, seed=5)
EXPERT = Settings(16, 30, 99, seed=103)


def lit(player):
    return {str(cell): light for cell, light in player.app.page.board.overlay.highlights.items()}


async def test_a_hint_is_walked_forwards_and_back_with_only_each_steps_cells_lit(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E")
        await player.keys("o", "i", "i", "i")
        whole = lit(player)
        assert player.app.page.board.overlay.odds is None
        await player.keys("i")
        assert "Step 1 of 2: The blue 1 touches" in player.text
        first = lit(player)
        assert sorted(first.values()) == ["mined", "number"]
        await player.keys("i")
        assert "Step 2 of 2" in player.text
        assert "safe" in lit(player).values()
        await player.keys("backspace")
        assert lit(player) == first
        await player.keys("greater_than_sign", "i")
        assert ("Step" in player.text.split("Hint")[0], lit(player)) == (False, whole)


async def test_a_proof_is_walked_by_clicking_the_keys_among_its_words(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E")
        await player.click_on("Hint")
        for words in ("tells more", "tells more", "step by step", "next"):
            await player.click_on(words)
        assert "Step 2 of 2" in player.text
        await player.click_on("back")
        assert "Step 1 of 2" in player.text
        await player.click_on("Step 1")
        assert "Step 1 of 2" in player.text


async def test_tab_goes_to_the_hinted_cell_only_once_it_is_given(play):
    async with play(*ONE_ONE, start="1A") as player:
        await player.keys("home", "pageup", "i", "i", "tab")
        assert player.cursor != "3C"
        await player.keys("i")
        assert "Tab goes there" in player.text
        await player.keys("tab")
        assert player.cursor == "3C"


async def test_a_loss_is_walked_on_the_board_as_it_was_from_the_cell_that_was_hit(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E", "1C")
        assert "1C had to be a mine. The blue 1 touches just 1 covered cell" in player.text
        await player.keys("i")
        assert (lit(player), player.drawn("1C")) == ({"1B": "number", "1C": "mined"}, "!")
        await player.keys("i")
        assert "Now why 6A was safe" in player.text
        await player.keys("escape")
        assert "A blunder" in player.text
        assert player.app.page.board.snapshot.state == "lost"


async def test_a_review_walks_its_verdict_and_escape_only_ends_the_walk(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E", "1C")
        await player.keys("v", "right_square_bracket", "greater_than_sign")
        assert lit(player) == {"1B": "number", "1C": "mined"}
        await player.keys("escape")
        assert "Review" in player.text
        assert "6A" in lit(player)


async def test_the_solvers_reason_is_walked_on_the_board_before_its_move(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E")
        before = player.session.snapshot
        await player.keys("x", "greater_than_sign")
        assert "Step 1 of 2" in player.text
        assert player.app.page.board.snapshot.rows == before.rows != player.session.snapshot.rows


async def test_a_loss_names_the_rows_and_columns_even_if_the_board_must_scroll(play):
    for size in (120, 40), (80, 24), (60, 24):
        async with play(settings=EXPERT, size=size) as player:
            await player.keys("space")
            await player.click("9T")
            assert "9T had to be a mine" in player.text
            assert any(re.match(r" *9 ", line) for line in player.lines), "\n".join(player.lines)
            assert any(re.search(r"S +T +U", line) for line in player.lines)


async def test_help_on_the_daily_board_asks_first(play):
    async with play(settings=BEGINNER) as player:
        await player.keys("y", "enter")
        for key in "i", "o", "x", "X":
            await player.keys(key)
            assert "Use help?" in player.text
            await player.keys("enter")
            assert not player.session.helped
        await player.keys("i", "y")
        await player.until("No guess is needed")
        assert player.session.helped
        await player.keys("i")
        assert "Look at" in player.text
