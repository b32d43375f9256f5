from datetime import datetime, timedelta
from random import Random

import pytest

from app.wording.changes import speed_text
from app.wording.findings import drill_command, drill_for, finding_text, kind_of
from app.wording.grades import parse_drill
from app.wording.report import report_paragraphs
from core.coach.drills.drill import Grade
from core.coach.report import findings
from core.coach.report.figures import GameFigures, ReviewedGame
from core.coach.timing.causes import CAUSES, Activity
from core.solver.proofs.proof import Pattern
from tests.support.made_careers import report_on


def game(
    ending="won", missed=None, *, three_bv=100, useful=100, wasted=0, hand=200, head=100, slow=(), **fields
):
    """`hand` and `head` are for each click. `slow` gives a cause, a number of moves and the ms for each."""
    ms, moves = dict.fromkeys(CAUSES, 0), dict.fromkeys(CAUSES, 0)
    ms |= {Activity.TRAVELLING: hand * useful, Activity.INEFFECTIVE: hand * wasted}
    moves[Pattern.ONE_NUMBER] = useful - sum(count for _, count, _ in slow)
    ms[Pattern.ONE_NUMBER] = head * (moves[Pattern.ONE_NUMBER] + wasted)
    for cause, count, each_ms in slow:
        ms[cause], moves[cause] = count * each_ms, count
    figures = GameFigures(
        *(ending, missed, False, sum(ms.values()), three_bv, three_bv, useful + wasted, useful),
        *(True, 0, 0, None, 0, 1.0, list(ms.values()), list(moves.values())),
    )
    return figures._replace(**fields)


def played(games, start="2024-03-01", board="16 30 99", practice=False, imported=False):
    start = datetime.fromisoformat(start)
    return [
        ReviewedGame(board, start + timedelta(minutes=at), practice, imported, each)
        for at, each in enumerate(games)
    ]


def said(games):
    return [finding_text(finding, "Expert") for finding in report_on(played(games)).findings]


def words(games):
    return " ".join(paragraph.text for paragraph in report_paragraphs(report_on(games)))


def test_someone_who_has_never_won_learns_what_loses_their_games():
    losses = [game("safe move", "1-2")] * 5 + [game("wrong flag", "one number")] * 2 + [game("bad luck")] * 3
    first = report_on(played(losses)).findings[0]
    assert drill_for(first) == (Grade.ONE_TWO, False)
    assert said(losses) == [
        "7 of your last 10 losses had a safe move, mostly a 1-2 (5 times). "
        "In 2, you chorded beside a wrong flag."
    ]


def test_someone_who_has_never_won_sees_how_much_further_they_get():
    games = [game("safe move", solved_3bv=solved) for solved in (10, 20, 30, 20, 20, 50, 60, 70, 60, 60)]
    assert (
        "You solved 20% of a board's 3BV on average in your first 5 games, and 60% in your last 5 games."
        in words(played(games))
    )


def test_a_slow_pattern_is_set_against_an_easier_one():
    slow = [(Pattern.ONE_ONE, 2, 300), (Pattern.ONE_TWO_ONE, 3, 1300)]
    assert said([game(slow=slow)] * 6)[0] == (
        "A 1-2-1 takes you 1.50 s, 3.0 times as long as a 1-1. At 3.0 a game, that is 3.6 s extra "
        "(6 games on Expert)."
    )


def test_the_dearest_finding_comes_first():
    def kinds(wasted):
        games = [game(wasted=wasted, slow=[(Activity.SEARCHING, 4, 1100)])] * 5
        return [kind_of(finding) for finding in report_on(played(games)).findings]

    assert kinds(wasted=10) == ["slow searching", "wasted clicks"]
    assert kinds(wasted=30) == ["wasted clicks", "slow searching"]


@pytest.mark.parametrize(("ending", "counted"), [("won", 20), ("safe move", 19), ("wrong flag", 20)])
def test_only_a_fatal_reveal_is_taken_off_the_ineffective_clicks(ending, counted):
    assert f"You make {counted}.0 ineffective clicks a game" in words(played([game(ending, wasted=20)] * 5))


def test_a_drill_is_named_as_in_the_list_of_grades():
    assert "Drill: chains" in words(played([game("safe move", "chain")] * 5))


def test_nothing_is_claimed_from_fewer_than_five_games():
    bad = game("safe move", "1-2", wasted=30, slow=[(Pattern.ONE_TWO, 3, 5000)])
    assert said([bad] * 4) == [] and len(said([bad] * 5)) == 3
    assert said([bad] * 4 + [game()] * 20) == []
    assert said([game(slow=[(Pattern.ONE_TWO, 30, 5000)])] * 4 + [game()] * 20) == []
    assert report_on(played([game()] * 9)).boards[0].speed is None


def test_a_fault_that_was_mended_long_ago_is_not_brought_up():
    assert said([game(wasted=50)] * 30 + [game()] * 50) == []


def test_helped_games_say_nothing_of_time_and_practice_nothing_of_change():
    assert said([game(wasted=30, helped=True)] * 10) == []
    assert report_on(played([game()] * 10, practice=True)).boards[0].speed is None


def test_imported_games_give_no_win_rate():
    games = played([game()] * 10, imported=True) + played([game("bad luck")] * 10, "2025-01-01")
    assert report_on(games).boards[0].results.won[:2] == (0, 0)


@pytest.mark.parametrize(
    ("later", "factor"),
    [
        ({"three_bv": 50, "useful": 50}, "boards"),
        ({"useful": 80}, "useful_clicks"),
        ({"wasted": 20}, "wasted_clicks"),
        ({"hand": 150}, "hand"),
        ({"head": 300}, "head"),
    ],
)
def test_a_change_with_one_cause_is_put_down_to_it_alone(later, factor):
    change = report_on(played([game()] * 5, "2019-05-01") + played([game(**later)] * 5)).boards[0].speed
    difference = game(**later).time_ms - game().time_ms
    expected = {name: difference if name == factor else 0 for name in change.parts._fields}
    assert change.parts._asdict() == pytest.approx(expected, abs=1e-6)


def test_the_parts_of_any_change_add_up():
    random = Random(1)

    def any_game(hand):
        sizes = {name: random.randint(20, 200) for name in ("three_bv", "useful", "wasted", "head")}
        return game(hand=hand, **sizes)

    for _ in range(50):
        games = [any_game(hand) for hand in [random.randint(900, 999)] * 9 + [random.randint(50, 99)] * 9]
        change = report_on(played(games)).boards[0].speed
        assert sum(change.parts) == pytest.approx(change.time_ms.now - change.time_ms.then)


def compared(games):
    return speed_text(report_on(games).boards[0].speed)


def test_then_and_now_are_years_or_else_months_and_need_five_games_each():
    march, may, next_year = (played([game()] * 5, day) for day in ("2024-03-01", "2024-05-01", "2025-01-01"))
    assert "in 2024 (10 wins) and 30.0 s in 2025 (5 wins): no change" in compared(march + may + next_year)
    assert "in March 2024 (5 wins) and 30.0 s in May 2024 (5 wins)" in compared(march + may + next_year[:4])


def test_a_change_within_the_scatter_is_called_chance():
    games = played([game(head=head) for head in (100, 500) * 5])
    assert "8.0 s slower, which could be chance" in compared(games)


def test_the_cost_of_losses_counts_the_wins_between_them_though_they_are_not_reviewed():
    games = [game("safe move", "1-2"), *[game()] * 99] * 5
    assert report_on(played(games)).findings[0].cost == 0.01


def test_a_long_careers_time_by_cause_is_estimated_from_a_bounded_sample():
    def by_cause(wins):
        return report_on(played([game(hand=400)] * wins + [game(head=400)] * wins)).by_cause

    assert by_cause(20).sample == 40 and by_cause(20).ms[Activity.TRAVELLING] == pytest.approx(30_000)
    assert by_cause(3000).sample <= 82 and sum(by_cause(3000).ms.values()) == pytest.approx(55_000)
    assert by_cause(3000).ms[Activity.TRAVELLING] == pytest.approx(30_000, rel=0.03)


def test_a_no_flag_player_is_told_that_chords_mean_another_style():
    games = [game(missed_chords=20)] * 9 + [game(idle_flags=30, no_flag=False)]
    assert said(games) == []
    text = words(played(games))
    assert "Nothing stands out.  Also worth a look You play without flags." in text
    assert "no-flag games are ranked separately" in text and "you never chord with" not in text


def test_a_moments_thought_before_a_guess_is_no_fault():
    assert said([game(slow=[(Activity.GUESSING, 4, 600)])] * 5) == []
    assert said([game(slow=[(Activity.GUESSING, 4, 1500)])] * 5)[0].startswith("A guess takes you 1.70 s")


def test_someone_who_loses_to_poor_guesses_is_not_told_to_guess_faster():
    [text] = said([game("poor guess", slow=[(Activity.GUESSING, 4, 1500)])] * 5)
    assert "came on a poor guess" in text


def test_patterns_that_take_next_to_no_time_share_a_row():
    slow = [(Pattern.CHAIN, 1, 100), (Pattern.MINE_COUNT, 1, 200), (Pattern.ONE_TWO, 5, 100)]
    lines = [each.lead + each.text for each in report_paragraphs(report_on(played([game(slow=slow)] * 5)))]
    rows = [line.split() for line in lines if "%  reading" in line]
    assert [(row[0], " ".join(row[4:])) for row in rows] == [
        ("9.30", "one number"),
        ("0.50", "a 1-2"),
        ("0.30", "other patterns"),
    ]


def test_what_takes_no_time_to_speak_of_is_no_finding():
    assert said([game(useful=5, wasted=4, hand=20, head=0)] * 5) == []
    assert "They cost 0.1 s" in said([game(useful=5, wasted=5, hand=21, head=0)] * 5)[0]


def test_spare_clicks_are_priced_at_the_hands_time_and_only_in_wins():
    assert said([game(missed_chords=20, idle_flags=5, no_flag=False)] * 5) == [
        "Chords that you missed would save you 20.0 clicks a game, or up to 4.0 s (5 games on Expert). "
        "The review shows each one.",
        "Flags that you never chord with cost you 5.0 clicks a game, or up to 1.0 s (5 games on Expert). "
        "Flag only where a chord will follow.",
    ]
    assert "Flag" not in " ".join(said([game("bad luck", idle_flags=30)] * 5))


def test_imported_wins_give_no_win_rate():
    assert "there is no win rate" in words(played([game()] * 5, imported=True))
    assert "win rate" not in words(played([game()] * 5))


def test_poor_aim_is_priced_from_the_games_that_have_a_path():
    aimed = game(path=500.0, direct_path=350.0, poor_aim_ms=1500)
    [finding] = report_on(played([game()] * 4 + [aimed] * 5)).findings
    assert (kind_of(finding), finding.games, finding.cost) == ("path", 5, 0.05)
    assert finding_text(finding, "Expert").startswith(
        "Your mouse travels 500 cells a game, where straight lines would be 350. "
        "Overshooting and swerving just before a click cost about 1.5 s (5 games on Expert)."
    )


@pytest.mark.parametrize(
    "games",
    [
        [game()] * 9,
        [game()] * 5 + [game(path=500.0, direct_path=350.0, poor_aim_ms=1500)] * 4,
        [game(path=900.0, direct_path=350.0, poor_aim_ms=50)] * 9,
    ],
    ids=["no track", "few tracks", "wandering that cost no time"],
)
def test_nothing_is_said_of_the_pointer_without_evidence_that_it_cost_time(games):
    assert said(games) == []


def test_poor_aim_is_told_apart_when_five_findings_cost_more():
    slow = [(pattern, 3, 2000) for pattern in list(Pattern)[1:7]]
    aimed = game(slow=slow, path=500.0, direct_path=350.0, poor_aim_ms=1500)
    report = report_on(played([aimed] * 5))
    assert list(map(kind_of, report.findings)) == ["slow pattern"] * 5
    assert "Also worth a look Your mouse travels 500 cells" in words(played([aimed] * 5))


@pytest.mark.parametrize(
    ("finding", "name"),
    [
        (findings.Losses(0.1, 5, "safe move", 5), "own"),
        (findings.Losses(0.1, 5, "safe move", 5, (Pattern.MINE_COUNT, 3)), "mine-count"),
        (findings.Losses(0.1, 5, "poor guess", 5), "guess"),
        (findings.NeedlessRisks(0.1, 5, 1), "own"),
        (findings.SlowMoves(0.1, 5, Pattern.ONE_TWO, 1, 900, 300, None), "1-2 --timed"),
        (findings.SlowMoves(0.1, 5, Activity.SEARCHING, 1, 900, 300, None), "searching"),
        (findings.SlowMoves(0.1, 5, Activity.GUESSING, 1, 900, 300, None), "quick-guesses"),
        (findings.UnevenReading(0.1, 5, 1, 900, 300), "reading"),
        (findings.IneffectiveClicks(0.1, 5, 1, 300), "clicks"),
        (findings.SpareClicks(0.1, 5, "missed chords", 1, 300), "chords"),
        (findings.SpareClicks(0.1, 5, "idle flags", 1, 300), "flags"),
        (findings.PoorAim(0.1, 5, 500, 300, 900), "path"),
    ],
)
def test_every_finding_but_bad_luck_has_a_command_that_practises_it(finding, name):
    drill = drill_for(finding)
    assert drill_command(drill) == f"sapper drill {name}"
    assert parse_drill(name.split()[0]) == drill.course
