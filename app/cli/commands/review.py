"""`sapper review`: a verdict on each decision of a game."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from app.cli import launch
from app.cli.file_argument import count_as_help, read_source
from app.cli.formatting import wrapped
from app.cli.history import open_history
from app.cli.options import add_json, add_spoken
from app.cli.review_lines import (
    FEWEST_CLICKS_WITHHELD,
    RiskyMove,
    click_review,
    result_line,
    review_and_keep,
    risky_moves,
)
from app.cli.stderr import print_notice
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.sources.names import name_of, path_of
from app.wording.clicks import as_typed, cell_of, click_lines
from app.wording.figures import zini_of
from app.wording.path import path_summary
from app.wording.review import summary, why_lost
from app.wording.timing import time_lines
from core.coach.clicks.extra import ExtraClick
from core.coach.clicks.review import ClickReview
from core.coach.judgement import Judgement
from core.coach.path import PathStretch, review_path
from core.coach.review import Review
from core.coach.timing.causes import Timing, cause_key
from core.coach.timing.spent import time_spent
from core.errors import SapperError
from core.moves import Chord
from core.records.path import shows_movement
from core.records.record import Record


def add_options(parser: ArgumentParser) -> None:
    explanation = "a replay, a record, - for standard input, or a game's id; default: the last game finished"
    parser.add_argument("file", metavar="FILE", nargs="?", help=explanation)
    exclusive = parser.add_mutually_exclusive_group()
    add_json(exclusive)
    add_spoken(exclusive)


def run(options: Namespace) -> None:
    saves = Saves(data_folder(), print_notice)
    history = open_history()
    may_use_layout = True
    if options.file is None:
        game_id = history.last_finished()
        if game_id is None:
            raise SapperError(
                "no game has been finished in Sapper yet: play one, or name a replay or a game's id"
            )
        record = saves.read(game_id)
    else:
        document = read_source(options.file)
        if document.record is None:
            raise SapperError(f"{name_of(options.file)}: it is a {document.kind}, with no moves to review")
        record = document.record
        game_id = saves.id_of(path_of(options.file))
        may_use_layout = count_as_help(options.file, document)
    if options.spoken:
        launch.play_spoken(
            GamesInPlay(data_folder()),
            options,
            lambda loop: loop.begin_review(record, game_id, may_use_layout=may_use_layout),
        )
        return
    reviewed = review_and_keep(record, game_id, history)
    timing = time_spent(record, reviewed.moves)
    clicks = click_review(record, may_use_layout)
    path = review_path(record)
    if options.json:
        print(json.dumps(_as_json(reviewed, timing, path) | _clicks_as_json(clicks)))
    else:
        print(*_review_lines(record, reviewed, timing, path), sep="\n")
        print("", *_click_lines(clicks, may_use_layout), sep="\n")


def _as_json(reviewed: Review, timing: Timing, path: PathStretch | None) -> dict[str, Any]:
    return {
        "result": reviewed.result,
        "moves": list(map(_move_as_json, reviewed.moves)),
        "counts": {verdict.value: count for verdict, count in reviewed.counts.items()},
        "survival": reviewed.survival,
        "wasted_clicks": reviewed.wasted_clicks,
        "pauses": [
            {"ms": ms, "move": reviewed.moves.index(judgement), "pattern": pattern and pattern.value}
            for ms, judgement, pattern in reviewed.waits
        ],
        "time_ms_by_cause": {cause_key(cause): ms for cause, ms in timing.ms_by_cause.items()},
        "path_cells": path and {"total": path.total, "direct": path.direct},
        "poor_aim_ms": path and path.lost_ms,
    }


def _clicks_as_json(clicks: ClickReview) -> dict[str, Any]:
    by_cause = {cause.value: count for cause, count in clicks.by_cause.items()}
    return {
        "clicks": clicks.clicks,
        "fewest_clicks": clicks.fewest,
        "fewest_clicks_exact": clicks.plan.exact if clicks.plan else None,
        "extra_clicks_by_cause": by_cause if clicks.plan else None,
        "extra_clicks": list(map(_extra_click_as_json, clicks.extra)) if clicks.plan else None,
    }


def _extra_click_as_json(extra: ExtraClick) -> dict[str, Any]:
    cell = cell_of(extra.move)
    return {
        "at_ms": extra.at_ms,
        "cell": str(cell) if cell else None,
        "cause": extra.cause.value,
        "clicks": extra.clicks,
        "better": as_typed(extra.better),
    }


def _move_as_json(judgement: Judgement) -> dict[str, Any]:
    return {
        "cell": str(judgement.cell),
        "verdict": judgement.verdict.value,
        "reason": judgement.reason,
        "risk": judgement.risk,
        "best": str(judgement.best),
        "best_risk": judgement.best_risk,
        "kind": "chord" if isinstance(judgement.move, Chord) else "reveal",
        "exact": judgement.exact,
        "at_ms": judgement.at_ms,
        "thought_ms": judgement.thought_ms,
    }


def _review_lines(
    record: Record, reviewed: Review, timing: Timing, path: PathStretch | None
) -> Iterator[str]:
    """Yield the review as text. Risky moves are listed, and safe ones only counted."""
    yield result_line(record, reviewed)
    if reviewed.losing_move:
        yield wrapped(why_lost(reviewed))
    if risky := _with_forgiven_as_one(list(risky_moves(record, reviewed))):
        yield f"\n{'Move':>6} {'Time':>8}  Verdict"
    for move in risky:
        lead = f"{move.number:6} {move.time_ms / 1000:8.2f}  "
        yield wrapped(move.verdict, lead)
        for label, step in (line.split(" ", 1) for line in move.steps):
            yield wrapped(step, f"{' ' * len(lead)}{label} ")
    yield ""
    yield from (wrapped(line) for line in summary(reviewed).lines)
    if lines := time_lines(timing):
        yield from ("", *lines)
    if path and shows_movement(path.legs):
        yield from ("", wrapped(path_summary(path)))


def _with_forgiven_as_one(moves: list[RiskyMove]) -> list[RiskyMove]:
    """Return the moves with only the first forgiven guess, whose verdict counts the others."""
    forgiven = [move for move in moves if move.is_forgiven]
    if len(forgiven) < 2:
        return moves
    first = forgiven[0]
    merged = first._replace(verdict=f"{first.verdict} You made {len(forgiven) - 1:,} more like it.")
    others = [move for move in moves if not move.is_forgiven]
    return sorted([merged, *others], key=lambda move: move.number)


def _click_lines(clicks: ClickReview, may_use_layout: bool) -> list[str]:
    if not may_use_layout:
        return [wrapped(FEWEST_CLICKS_WITHHELD)]
    headline, *rest = click_lines(clicks, zini_of(clicks.layout) if clicks.layout else None)
    return [wrapped(headline), *rest]
