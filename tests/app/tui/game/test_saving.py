import errno

from app.play.new_records import from_settings
from tests.support.fresh_games import begun, games, lose, win


async def test_a_quit_game_comes_back_paused_with_its_clock(play):
    async with begun(play) as player:
        player.clock.now += 7
        board = player.board
    async with play(resume=True) as player:
        assert player.status.startswith("Paused")
        assert "0:07" in player.status
        await player.keys("space")
        assert (player.board, player.session.paused) == (board, False)


async def test_lose_undo_quit_and_start_again_counts_one_loss(play):
    async with begun(play) as player:
        await lose(player)
        await player.keys("u")
    async with play(resume=True) as player:
        await player.keys("p")
        await win(player, 1)
        assert player.state == "won"
    assert [game.result for game in games()] == ["lost"]


async def test_play_goes_on_under_one_warning_where_nothing_can_be_saved(play, home):
    home.write_text("a file where the folder should be")
    async with begun(play) as player:
        board = player.board
        assert "Cannot save" in player.text
        await player.keys("r", "f", "b")
        assert (player.board, len(player.app.in_play.warnings)) == (board, 1)
        await player.keys("q")
        assert "It cannot be saved" in player.text


async def test_a_disk_that_fails_once_loses_no_later_win(play, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with begun(play) as player:
        await player.keys("r")
        with monkeypatch.context() as patch:
            patch.setattr("app.store.games.journal.Journal._open", full)
            await player.keys("f")
        await player.keys("f", "b")
        await win(player, 1)
    assert [game.result for game in games()] == ["won"]


async def test_dealing_a_games_own_seed_again_counts_as_help(play):
    async with begun(play) as player:
        first = player.session
        player.app.game_screen.begin(from_settings(first.game.settings))
        assert first.helped
