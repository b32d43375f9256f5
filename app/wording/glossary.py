"""What each term and option on the screen means."""

_TERMS = {
    "Cell": "One square. Its name is its row and then its column, as in 5E",
    "Reveal": "To open a covered cell. If it has a mine, you lose",
    "Flag": "Your note that a cell has a mine. You can win without any",
    "Chord": "A click on a number that has all its flags. It reveals the number's other neighbours",
    "Opening": "An area with no mines beside it, which opens all at once",
    "Flag mode": "The left button flags, and the right one reveals",
    "Hint": "First whether you must guess, then where to look, then the move and its proof",
    "Odds": "Each covered cell's chance of a mine, in percent",
    "Solver": "Sapper's own player. It sees only what you see",
    "Seed": "The number that a board is made from. The same seed and start give the same board",
    "Daily": "One no-guess board a day, the same for everyone. The first try counts",
    "Helped": "The game had a hint, the odds or an undo, so it does not count as a win",
    "Practice": "You chose the board or may have seen it, so the game does not count",
    "Review": "A replay that judges each move, and shows where the time and the clicks went",
    "Analysis board": "Where you type, click or paste a position, and see what follows from it",
    "Open edge": "On the analysis board, a side where the board goes on unseen. A wall is where it ends",
    "Known mine": "On the analysis board, a mine that is taken on trust. A flag may be wrong",
    "Race": "Playing a replay's board against that replay, the ghost",
}
_REASONING = {
    "Risk": "The chance that a cell has a mine, by the numbers and the mines left",
    "Forced guess": "A good guess that had to be made, or a try for an opening",
    "Poor guess": "No cell was safe, but another guess was plainly better",
    "Needless guess": "A guess while another cell was sure to be safe",
    "Blunder": "Revealing a cell that had to be a mine",
    "50/50": "Mines that can lie in two ways. Some never resolve, and must be guessed",
    "1-1, 1-2": "These two numbers side by side. The cells they share tell you about the rest",
    "1-2-1, 1-2-2-1": "These numbers along a wall of covered cells. The mines always lie the same way",
    "Chain": "A proof that takes several numbers, one after another",
    "Mine count": "A proof from how many mines are left",
    "Suppose": "A proof may assume the opposite, to show it fails. The marks s and m mean safe and mine if "
    "it were true",
    "Drill": "A small position to practise on. Five right in a row pass a chapter's drills",
    "Chapter": "One idea of the course: an example, drills, puzzles and a game",
}
# The table of figures shows these beside their values too.
FIGURES = {
    "Time": "From the first reveal to the last move",
    "Estimated time": "The whole board at this speed",
    "3BV": "Left clicks needed to clear the board",
    "3BV/s": "Speed: 3BV solved in a second",
    "RQP": "Time divided by 3BV/s. Lower is better",
    "STNB": "A score across ranked levels. Higher is better",
    "Clicks/s": "Clicks in a second, of any kind",
    "Effective": "Clicks that revealed, or flagged a new mine",
    "Correctness": "The share of clicks that were effective",
    "Throughput": "3BV solved by each effective click",
    "Efficiency": "3BV solved by each click. Also called IOE",
    "ZiNi": "Clicks needed with chords, knowing the mines",
    "Human ZiNi": "The same, starting from the openings",
    "No-flag": "Played without flagging any mine",
    "Path": "How far the mouse moved, at 16 to a cell",
}
_OTHER_FIGURES = {
    "Fewest clicks": "The proven minimum to clear the board, if you knew the mines",
    "Extra click": "A click beyond the fewest. A review marks it with +, and shows the better move",
    "Hindsight": "Clicks that only knowing the mines could have saved",
    "Wasted": "Clicks that changed nothing",
    "Ineffective": "Wasted clicks, and right clicks that flagged no new mine",
    "Travelling": "Time spent moving to a cell, not thinking",
    "Slow spot": "One of a game's longest waits before a move",
    "Stretch": "A few seconds of your own game, to replay until you do better",
    "Cleared": "The share of the safe cells that are open",
    "Heading for": "The estimated time: what the whole board would have taken at this speed",
    "Pace": "In a replay, the speed at that moment. In drills, your usual time against the clock",
    "Streak": "Wins, days or right answers in a row",
    "Eff.": "Short for efficiency",
    "Mean": "The average time of the wins that are listed",
    "Style": "Whether a game was played with flags or with none",
    "Trend": "The line on a chart that shows your running average",
    "Quick restart": "A game left almost as soon as it began. The history hides these",
    "Imported": "A game from another program. It can set a best, but does not count in your win rate",
}
_NEW_GAME = {
    "Level": "A standard size and number of mines. Evil is the hardest, and Ranked beginner is the 8×8 of "
    "the world rankings",
    "No guessing": "Logic alone clears the board. Also called no-guess",
    "Fair play": "Where no cell is sure to be safe, or nothing can ever settle a 50/50, a guess is forced. "
    "It never loses: the mine is moved, and you are rescued",
    "Strict play": "A guess that is not forced is needless, and always loses",
    "Logic needed": "Basic takes one number at a time. Patterns needs two together. Hard needs chains or "
    "the mine count",
    "First click": "What the first reveal is sure to be: an opening, just safe, or neither",
    "Win by": "Revealing every safe cell always wins. Flagging just the mines can win too",
    "Question marks": "Removing a flag leaves a ?, which is only a note",
    "3BV range": "Gives a practice board with a 3BV in this range",
}
_PREFERENCES = {
    "Theme": "The colours",
    "Pictures": "Tiles drawn in pixels, in terminals that can show them",
    "Glyphs": "The characters for flags and mines. ASCII works with any font",
    "Largest cells": "How large the cells can get in a big window",
    "Cell names": "Always show row numbers and column letters",
    "Live figures": "Your clicks (left+right+chord) and the mouse path, under the board as you play",
    "Beginner": "Which size Beginner is: 9×9, or the 8×8 of the world rankings",
    "Click chords": "A left click on a number chords. Both buttons together always do",
    "Keys": "Move with the arrows and h j k l, or with w a s d too",
    "Ask on quit": "Ask before leaving a game under way. It is saved either way",
    "Number flags": "A click on a number flags its covered neighbours, if they must all be mines",
    "Dim finished": "A number with nothing left to reveal fades",
    "Count down": "A number shows how many of its mines have no flag yet",
    "Pencil marks": "Your notes that a cell may be a mine, or may be safe. They change nothing",
}

# Each heading of the help, with its terms and their meanings.
GLOSSARY = {
    "Terms": _TERMS,
    "Reasoning": _REASONING,
    "Figures": FIGURES | _OTHER_FIGURES,
    "New game": _NEW_GAME,
    "Preferences": _PREFERENCES,
}
