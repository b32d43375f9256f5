"""Gives each group of cells its likeliest symbol."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from app.screenshots.evidence import SURE_MARGIN, Evidence, margin
from app.screenshots.grouping import FEW
from app.screenshots.rules import BLANK, FLAGGED, HIDDEN, UNNAMED, Names

_MAX_REVISIONS = 3
_GUESSED_NUMBERS = 3
_LARGEST = 8  # groups by which a guess is judged
_GUESSES_KEPT = 2
_SOME_LIKENESS = 0.75  # that of a digit which is partly hidden


def name_groups(evidence: Evidence) -> Names:
    """Return the name of each group."""
    given = np.full(len(evidence.groups.sizes), UNNAMED, np.int8)
    given[list(evidence.pinned)] = list(evidence.pinned.values())
    names = _likeliest_naming(evidence, given)
    for group in np.flatnonzero((given == UNNAMED) & (evidence.groups.sizes < FEW)).tolist():
        if _is_unfounded_number(evidence, group, names):
            names[group] = HIDDEN
    names[(given == UNNAMED) & (names == HIDDEN) & evidence.like_flags(names)] = FLAGGED
    return names


def _likeliest_naming(evidence: Evidence, given: Names) -> Names:
    """Return the cheapest naming that a local search finds, from the `given` names and from some guesses."""
    names = _revised(evidence, _completed(evidence, given), given)
    guesses = [*_guesses_by_size(evidence, given), *_second_thoughts(evidence, names, given)]
    outlined = sorted((_with_largest_named(evidence, guess) for guess in guesses), key=evidence.total)
    for start in outlined[:_GUESSES_KEPT]:
        names = min(names, _revised(evidence, _completed(evidence, start), given), key=evidence.total)
    return names


def _is_unfounded_number(evidence: Evidence, group: int, names: Names) -> bool:
    """Return whether a group has a number for its name only because the rules happen to allow it."""
    name = names[group]
    if not BLANK < name < HIDDEN:
        return False
    likeness = evidence.likeness.digits[group, name - 1]
    looks_so = evidence.groups.has_glyph[group] and likeness >= _SOME_LIKENESS
    looks_so &= evidence.readable[group] or not evidence.has_covered_backdrop(group, names)
    costs = evidence.costs(group, names)
    return not looks_so and bool(costs[HIDDEN] - costs[name] < SURE_MARGIN)


def _guesses_by_size(evidence: Evidence, given: Names) -> Iterator[Names]:
    """Yield namings that take the commonest unreadable glyphs as 1, 2, 3 and so on, but for a flag.

    Such glyphs, as dots are, give the rules nothing to start from.
    """
    groups = evidence.groups
    readable = evidence.readable
    unreadable = np.flatnonzero(groups.has_glyph & ~readable & (given == UNNAMED)).tolist()
    if groups.sizes[unreadable].sum() <= groups.sizes[groups.has_glyph].sum() / 2:
        return
    taken = {*given.tolist(), *evidence.likest_digit[readable].tolist()}
    numbers = [number for number in range(1, _GUESSED_NUMBERS + 1) if number not in taken]
    for left_out in (None, *unreadable[:_GUESSED_NUMBERS]):
        guessed = [group for group in unreadable if group != left_out][: len(numbers)]
        for order in permutations(numbers[: len(guessed)]):
            guess = given.copy()
            guess[guessed] = order
            if left_out is not None:
                guess[left_out] = FLAGGED
            yield guess


def _second_thoughts(evidence: Evidence, names: Names, given: Names) -> Iterator[Names]:
    """Yield fresh starts if a naming fits the rules badly. In each, a large group is no longer open, or is.

    An early mistake bends the later names to suit it, and then no single change is an improvement.
    """
    if evidence.rule_costs(names[None])[0] <= 0:
        return
    for group in np.flatnonzero(given[:_LARGEST] == UNNAMED).tolist():
        guess = given.copy()
        if evidence.groups.has_glyph[group]:
            guess[group] = FLAGGED if names[group] < HIDDEN else evidence.likest_digit[group]
        else:
            guess[group] = HIDDEN if names[group] < HIDDEN else BLANK
        yield guess


def _with_largest_named(evidence: Evidence, start: Names) -> Names:
    """Return a naming that is complete enough to be compared with others, for little work."""
    names = start.copy()
    chosen = np.flatnonzero(start[:_LARGEST] == UNNAMED).tolist()
    for group in chosen * 2:  # the second time round, each has all the others to go by
        names[group] = evidence.costs(group, names).argmin()
    return names


def _completed(evidence: Evidence, start: Names) -> Names:
    """Return a naming with no group unnamed. The clearest are named first, and help to name the rest."""
    names = start.copy()
    while unnamed := np.flatnonzero(names == UNNAMED).tolist():
        costs = np.array([evidence.costs(group, names) for group in unnamed])
        best = costs.argmin(axis=1)
        margins = np.array([margin(*pair) for pair in zip(costs, best, strict=True)])
        clear = margins >= SURE_MARGIN
        if not clear.any():
            clear[0] = True  # the largest
        names[np.array(unnamed)[clear]] = best[clear]
    return names


def _revised(evidence: Evidence, start: Names, given: Names) -> Names:
    """Return the naming after each group that is not given has taken its best name among the others."""
    names = start.copy()
    for _ in range(_MAX_REVISIONS):
        before = names.copy()
        for group in np.flatnonzero(given == UNNAMED).tolist():
            names[group] = evidence.costs(group, names).argmin()
        if (names == before).all():
            break
    return names
