"""The words under the heat map."""

from app.wording.numbers import percent

SAMPLE = 35
FIRST_REVEAL = "The first reveal is safe wherever it is. The odds appear once it is made."


def legend(remote_chance: float | None, sample: str, *, exact: bool) -> str:
    """Return the heat map's key. `remote_chance` is the risk away from numbers; `sample` draws SAMPLE."""
    meaning = "30 to 39%" if sample.endswith("x") else f"{SAMPLE}%"
    figures = "Cells show % risk" if sample.startswith(str(SAMPLE)) else f"{sample} is {meaning} risk"
    text = f"{figures}, ✓ is safe and ! is a mine."
    if remote_chance is not None:
        text += f" Away from numbers: {percent(remote_chance)}."
    if not exact:
        text += " This board is too hard to count in full, so the risks are estimates."
    return text


def risk(chance: float, *, exact: bool) -> str:
    """Return the rest of a sentence that begins with a cell's name."""
    if chance in (0, 1):
        return "is a mine." if chance else "is safe."
    about = "" if exact else "about "
    return f"has a risk of {about}{percent(chance)}."
