from app.play import past_reviews
from app.store.disk import data_folder
from app.store.history import review_cache
from app.tui.drills.screen import DrillScreen
from core.coach.drills.drill import Grade
from core.settings import Settings
from core.solver.proofs.proof import Pattern
from tests.support.coached_games import saved, scripted
from tests.support.made_player import MadePlayer
from tests.support.stretches import missed_chord

DENSE = (12, 12, 34)


def lose(times):
    for _ in range(times):
        saved(scripted("*.*/.../...", "3A", 900, "1A", origin="fresh"))


async def open_report(player):
    await player.keys("s", "shift+tab")


async def test_four_games_are_too_few_for_a_claim(play):
    lose(4)
    async with play() as player:
        await open_report(player)
        assert "A report needs 5 finished games, and has 4." in player.text
        assert "Drill" not in player.text


async def test_someone_who_has_never_won_is_told_why_and_one_key_starts_the_drill(play):
    lose(5)
    async with play() as player:
        await player.use_terminal()
        await open_report(player)
        assert "All of your last 5 losses had a safe move, always a 1-2-1." in player.text
        await player.keys("d")
        assert player.app.screen.training.round.drill.grade is Grade.ONE_TWO_ONE
        await player.keys("escape")
        assert "What costs you most" in player.text


async def test_another_drill_is_chosen_by_key_or_click_and_the_rest_scrolls_into_view(play):
    slow = MadePlayer(reading_ms={Pattern.ONE_ONE: 9000, Pattern.ONE_TWO: 4000}, guessing_ms=0)
    for seed in range(14):
        saved(slow.play(Settings(*DENSE, seed)))
    async with play(size=(80, 24)) as player:
        await open_report(player)
        assert "d Drill 1-1" in player.text and "is an estimate" not in player.text
        await player.keys("down", "enter")
        assert player.app.screen.training.course is Grade.ONE_TWO
        await player.keys("escape")
        await player.click_on("Drill: 1-1")
        assert player.app.screen.training.course is Grade.ONE_ONE and player.app.screen.training.sprint
        await player.keys("escape", "end")
        assert "splits up is an" in player.text


async def test_on_other_tabs_the_key_gives_the_coachs_choice(play):
    async with play() as player:
        await player.keys("s", "d")
        assert isinstance(player.app.screen, DrillScreen) and player.app.screen.training.course == "coach"


async def test_games_are_reviewed_a_few_at_a_time_once_each_and_an_unreadable_one_is_passed_over(
    play, monkeypatch
):
    lose(7)
    reviewed, review = [], past_reviews.review_game

    def all_but_the_first(folder, game, cached, **options):
        reviewed.append(game)
        return None if game == reviewed[0] else review(folder, game, cached, **options)

    monkeypatch.setattr(past_reviews, "review_game", all_but_the_first)
    monkeypatch.setattr(past_reviews, "_BATCH_SECONDS", 0)
    async with play() as player:
        await open_report(player)
        await player.until("This report covers 7 finished games")
        assert "All of your last 6 losses" in player.text
        await player.keys("tab", "shift+tab")
        assert len(reviewed) == 7 and (data_folder() / review_cache.CACHE_FILE).exists()


async def test_a_narrow_report_offers_its_drill_and_the_next_page(play):
    lose(5)
    async with play(size=(40, 12)) as player:
        await open_report(player)
        assert player.lines[-1].strip() == "d Drill  Tab Page  Esc Back  ? Help"


async def test_a_click_on_a_findings_drill_opens_its_stretches_and_escape_comes_back(play):
    for _ in range(5):
        saved(missed_chord())
    async with play() as player:
        await player.keys("s", "shift+tab")
        await player.until("Drill: missed chords")
        await player.click_on("Drill: missed chords")
        await player.until("Goal: 2 clicks")
        await player.keys("escape")
        await player.until("What costs you most")
