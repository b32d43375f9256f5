from tests.support.puzzles import mark_solved, solution


def test_a_puzzle_is_solved_by_ear_and_enter_opens_the_next(talk):
    greeting, slip, layout, *_, won, following = talk(["5a", "", *solution(7), ""], "puzzle", 7)
    assert greeting.startswith("Puzzle 7:") and "4 mines left" in greeting
    assert "5 Alpha is not proven safe" in slip and "Nearby, it has a mine at 3 Bravo." in slip
    assert "Its mines in row 4: 4 Delta." in layout
    assert won.startswith("Solved, with 1 slip. Enter opens Puzzle 8")
    assert following.startswith("Puzzle 8:")


def test_a_game_leads_to_a_puzzle_with_its_marks_and_hints(talk):
    _, wrong, _, marked, *_, hint = talk(["puzzle 0", "puzzle 7", "?5b", "hint", "hint", "hint"])
    assert "is not a puzzle: choose from 1 to 6" in wrong
    assert "You marked it maybe a mine." in marked
    assert "safe" in hint and "The cursor is on" in hint


def test_a_chapters_third_puzzle_points_to_the_course(talk):
    mark_solved([8, 9])
    *_, won = talk(solution(7), "puzzle", 7)
    assert "Learn goes on with the course. Enter opens Puzzle 10" in won
