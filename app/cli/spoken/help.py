"""The help, a topic at a time."""

from app.wording.glossary import GLOSSARY
from core.errors import quoted

_TOPICS = {
    "board": """\
Look and a cell moves the cursor there, and describes it. So do up, down, left and right.
Around gives its neighbours. Row and column read a line. Each is the cursor's, unless you name another.
Numbers lists the unfinished numbers, the nearest first. Next and previous walk through them.
Tight lists them too, those with the fewest covered cells first.
Covered and flags list those cells. Mines says how many are left. Board reads every row.
Open and flag, with no cell, act at the cursor.""",
    "games": """\
New starts another game like this one. Or name a board: new expert fair; new logic hard; new rows 5 columns 8.
Daily plays today's board, and takes a level. Retry plays this board again. Back returns to the game before.
Review judges the last game finished. Figures gives its speed and efficiency. Drill practises patterns.""",
    "speech": """\
Again repeats the last reply. Enter, or more, goes on with a long one.
Columns are said as Alpha, Bravo, Charlie and so on. Type the word, or just its first letter.
Names letters gives plain letters, for braille, and names words goes back.
One letter does for up, down, left, right, next, previous, tight, open, flag and around.""",
    "rules": """\
Mines are hidden under some cells. Reveal every other cell and you win; reveal a mine and you lose.
A number counts the mines in the eight cells around it. It is unfinished while some are covered and unflagged.
If it needs as many mines as it has covered cells, flag them. If it needs no more, type it to open the rest.
Drill rules teaches this in five lessons.""",
}
_MEANINGS = {
    term.lower(): f"{term}: {meaning}." for terms in GLOSSARY.values() for term, meaning in terms.items()
}
_MORE = "For more, type help and then board, games, speech, rules, or a term such as forced guess."


def help_on(topic: str, here: str) -> str:
    """`here` is the help of the game, review or drill that the player is in."""
    if not topic:
        return f"{here}\n{_MORE}"
    name = topic.lower()
    return _TOPICS.get(name) or _MEANINGS.get(name) or f"There is no help on {quoted(topic)}. {_MORE}"
