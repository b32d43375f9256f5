"""Gives each group of cells its likeliest symbol, and finds which of those names can be trusted."""

from collections.abc import Mapping

import numpy as np

from app.screenshots.appearance import Mask
from app.screenshots.evidence import Evidence
from app.screenshots.rules import HIDDEN, UNNAMED, Names
from app.screenshots.shapes import Floats

_SURE_MARGIN = 2.0  # by which a name must beat every rival
_MAX_REVISIONS = 3


def name_groups(evidence: Evidence, pinned: Mapping[int, int]) -> Names:
    """Return the name of each group. The clearest are named first, and help to name the rest."""
    names = np.full(len(evidence.weights), UNNAMED, np.int8)
    names[list(pinned)] = list(pinned.values())
    while unnamed := np.flatnonzero(names == UNNAMED).tolist():
        costs = np.array([evidence.costs(group, names) for group in unnamed])
        best = costs.argmin(axis=1)
        margins = np.array([_margin(*pair) for pair in zip(costs, best, strict=True)])
        clear = margins >= _SURE_MARGIN
        if not clear.any():
            clear[(margins * evidence.weights[unnamed]).argmax()] = True
        names[np.array(unnamed)[clear]] = best[clear]
    for _ in range(_MAX_REVISIONS):
        before = names.copy()
        for group in range(len(names)):
            if group not in pinned:
                names[group] = evidence.costs(group, names).argmin()
        if (names == before).all():
            break
    return names


def trusted_groups(evidence: Evidence, names: Names, pinned: Mapping[int, int]) -> Mask:
    """Return which groups have no near rival to their name.

    A name must win among all the other names, and also with the help of trusted ones alone, so that two
    guesses cannot vouch for each other.
    """
    trusted = np.zeros(len(names), bool)
    trusted[list(pinned)] = True

    def wins(group: int, others: Names) -> bool:
        return _margin(evidence.costs(group, others), names[group]) >= _SURE_MARGIN

    waiting = [group for group in range(len(names)) if group not in pinned and wins(group, names)]
    while proven := [group for group in waiting if wins(group, np.where(trusted, names, UNNAMED))]:
        trusted[proven] = True
        waiting = [group for group in waiting if group not in proven]
    return trusted


def _margin(costs: Floats, name: int) -> float:
    """Return by how much a name beats its best rival. A flag is no rival to a covered cell."""
    if name >= HIDDEN:
        return float(costs[:HIDDEN].min() - costs[HIDDEN:].min())
    return float(np.delete(costs, name).min() - costs[name])
