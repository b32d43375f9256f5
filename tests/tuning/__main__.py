"""The commands `play`, `compare` and `fit`."""

import argparse
import sys
from math import isfinite
from pathlib import Path
from statistics import fmean

from app.store.cores import core_count
from core.coach.autoplay import wilson_interval
from core.errors import SapperError
from core.settings import LEVELS, MAX_SEED, Settings
from core.solver.guessing.tuning import TUNING, Tuning
from tests.tuning.estimates import TooLittleEvidence, fitted_weights, mean_of, paired_gain
from tests.tuning.games import Result, result_of
from tests.tuning.rivals import WEIGHTS, Contest, contests
from tests.tuning.series import on_each_seed

TUNING_SEEDS = range(1_000_000, 1_000_000_000)  # the others are kept for reporting


def tuning_from(text):
    """Read `today`, or changes to today's tuning such as `stuck=0.05,finalists=6`."""
    changes = {}
    for change in [] if text == "today" else text.split(","):
        name, _, value = map(str.strip, change.partition("="))
        if name not in Tuning._fields:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(Tuning._fields)}")
        changes[name] = _value_from(name, value)
    return TUNING._replace(**changes)


def _value_from(name, text):
    is_count = isinstance(getattr(TUNING, name), int)
    try:
        value = int(text) if is_count else float(text)
    except ValueError:
        value = None
    if is_count and (value is None or value < 1):
        raise argparse.ArgumentTypeError(f"{name} must be a whole number from 1 up, not {text!r}")
    if value is None or not isfinite(value):
        raise argparse.ArgumentTypeError(f"{name} must be a number, not {text!r}")
    if value < 0 and name not in WEIGHTS:
        raise argparse.ArgumentTypeError(f"{name} must not be negative")
    return value


def play(options):
    _print_results(_results(options, options.tuning))


def compare(options):
    before, after = _results(options, options.first), _results(options, options.second)
    for label, results in ("First", before), ("Second", after):
        print(f"{label}: ", end="")
        _print_results(results)
    wins = paired_gain([game.won for game in before], [game.won for game in after])
    scores = paired_gain([game.score for game in before], [game.score for game in after])
    print(f"Second less first, in points: {_points(wins)}; without luck {_points(scores)}")
    if scores.differs_from_zero:
        print(f"The {'second' if scores.value > 0 else 'first'} is better.")
    else:
        print("Neither is shown to be better.")


def fit(options):
    found = [Contest(*contest) for game in _run(contests, options, options.tuning) for contest in game]
    try:
        weights = fitted_weights(found, options.tuning)
    except TooLittleEvidence:
        sys.exit(f"{len(found):,} contests are too few to fit the weights: play more --games")
    print(f"{len(found):,} contests in {options.games:,} games")
    for name, weight in weights.items():
        print(f"{name:12} {getattr(options.tuning, name):6.3f} to {weight.value:6.3f} ± {weight.margin:.3f}")
    fitted = options.tuning._replace(**{name: round(weight.value, 4) for name, weight in weights.items()})
    changes = (
        f"{name}={value}" for name, value in fitted._asdict().items() if value != getattr(TUNING, name)
    )
    print(
        f"Check them on other seeds: compare today {','.join(changes)} --seed {options.seed + options.games}"
    )


def _run(work, options, tuning):
    settings = Settings(*LEVELS[options.level], seed=0, first_click=options.first_click)
    seeds = range(options.seed, options.seed + options.games)
    return on_each_seed(work, settings, tuning, seeds, options.jobs, options.keep)


def _results(options, tuning):
    return [Result(*result) for result in _run(result_of, options, tuning)]


def _print_results(results):
    wins, games = sum(game.won for game in results), len(results)
    low, high = wilson_interval(wins, games)
    score = mean_of([game.score for game in results])
    print(
        f"{wins:,} of {games:,} won, {wins / games:.2%} ({low:.2%} to {high:.2%}); "
        f"without luck {score.value:.2%} ± {100 * score.margin:.2f}; "
        f"{1000 * fmean(game.seconds for game in results):.1f} ms a game"
    )


def _points(gain):
    return f"{100 * gain.value:+.2f} ± {100 * gain.margin:.2f}"


def _parser():
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--games", type=int, default=10_000, help="default: %(default)s")
    shared.add_argument("--seed", type=int, default=TUNING_SEEDS[0], help="of the first game: %(default)s")
    shared.add_argument("--level", choices=LEVELS, default="expert", help="default: %(default)s")
    shared.add_argument("--first-click", choices=("safe", "opening"), default="safe", help="default: safe")
    shared.add_argument("--jobs", type=int, default=core_count(), help="processes; default: all cores")
    shared.add_argument("--keep", type=Path, metavar="FOLDER", help="save each game, and play none twice")
    tuning = {"type": tuning_from, "help": "`today`, or changes to it such as stuck=0.05,finalists=6"}
    parser = argparse.ArgumentParser(prog="python -m tests.tuning")
    commands = parser.add_subparsers(required=True)

    def add(run, summary):
        command = commands.add_parser(run.__name__, parents=[shared], help=summary)
        command.set_defaults(run=run)
        return command

    add(play, "measure one tuning").add_argument("tuning", nargs="?", default="today", **tuning)
    command = add(compare, "play two tunings on the same seeds")
    command.add_argument("first", **tuning)
    command.add_argument("second", **tuning)
    add(fit, "fit the look-ahead's weights").add_argument("tuning", nargs="?", default="today", **tuning)
    return parser


def main(arguments=None):
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.games < 2 or options.jobs < 1:
        parser.error("--games must be 2 or more, and --jobs 1 or more")
    first, last = options.seed, options.seed + options.games - 1
    if first < 0 or last > MAX_SEED:
        parser.error(f"seeds run from 0 to {MAX_SEED:,}")
    if options.run is fit and not (first in TUNING_SEEDS and last in TUNING_SEEDS):
        parser.error(
            f"fit on seeds from {TUNING_SEEDS[0]:,} to {TUNING_SEEDS[-1]:,}: the others are for reporting"
        )
    try:
        options.run(options)
    except (OSError, SapperError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here." if options.keep else "Stopped.")


if __name__ == "__main__":
    main()
