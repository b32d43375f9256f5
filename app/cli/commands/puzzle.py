"""`sapper puzzle`: plays a numbered puzzle, or lists them."""

import json
from argparse import ArgumentParser, Namespace
from itertools import groupby

from app.cli import launch
from app.cli.options import (
    UsageError,
    add_aids,
    add_display_options,
    add_json,
    add_text_or_spoken,
    aids_asked_for,
    as_usage_error,
)
from app.cli.stderr import print_notice
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.puzzle_log import SolvedPuzzles
from app.store.puzzles import all_puzzles, find_puzzle
from app.wording.grades import grade_name
from app.wording.numbers import counted
from core.coach.puzzle import Puzzle


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("number", nargs="?", metavar="N", help="default: the first that is unsolved")
    parser.add_argument("--list", action="store_true", help="list the puzzles, and which are solved")
    add_json(parser)
    add_text_or_spoken(parser)
    add_display_options(parser)
    add_aids(parser)


def run(options: Namespace) -> int:
    if options.list:
        if options.number is not None:
            raise UsageError("--list lists every puzzle, so it takes no number")
        _print_list(SolvedPuzzles(data_folder(), print_notice).numbers, as_json=options.json)
        return 0
    if options.json:
        raise UsageError("--json goes with --list")
    with as_usage_error():
        number = None if options.number is None else find_puzzle(options.number).number
    in_play = GamesInPlay(data_folder())
    if options.spoken:
        return launch.play_spoken(in_play, options, lambda loop: loop.begin_puzzle(number))
    if options.text:
        from app.cli.line_puzzle import PuzzleLineMode

        aids = aids_asked_for(options)
        return launch.run_and_save(in_play, lambda: PuzzleLineMode(in_play, number, aids).play())
    launch.require_terminal("sapper puzzle --text plays line by line")
    in_play.resume_or_deal()  # for Escape to go back to
    return launch.play_screen(in_play, options, lambda navigator: navigator.puzzle_screen(number))


def _print_list(solved: set[int], *, as_json: bool) -> None:
    puzzles = all_puzzles()
    if as_json:
        print(json.dumps({"puzzles": [_as_json(puzzle, puzzle.number in solved) for puzzle in puzzles]}))
        return
    for chapter, in_chapter in groupby(puzzles, key=lambda puzzle: puzzle.chapter):
        print(grade_name(chapter))
        for puzzle in in_chapter:
            rows, columns = puzzle.layout.grid
            board = f"{rows} x {columns}, {counted(puzzle.layout.mines, 'mine')}"
            print(f"{puzzle.number:5}  {board:18}{'solved' * (puzzle.number in solved)}".rstrip())
    print(f"{sum(puzzle.number in solved for puzzle in puzzles)} of {len(puzzles)} solved")


def _as_json(puzzle: Puzzle, is_solved: bool) -> dict[str, object]:
    return {
        "number": puzzle.number,
        "chapter": puzzle.chapter.value,
        "mines": puzzle.layout.mines,
        "position": puzzle.position.rows,
        "layout": puzzle.layout.rows,
        "solved": is_solved,
    }
