"""Spoken mode's command loop, with the help and the other commands that work everywhere."""

import re
from collections.abc import Callable, Sequence

from app.cli.board_options import board_settings, check_before_playing, parse_board
from app.cli.line_game import QUIT_WORDS, aids_in_use, read_line
from app.cli.options import UsageError
from app.cli.review_lines import review_and_keep
from app.cli.spoken.board import Command, SpokenBoard, no_arguments
from app.cli.spoken.course import SpokenCourse, chapters_aloud
from app.cli.spoken.drills import SpokenDrills
from app.cli.spoken.game import SpokenGame
from app.cli.spoken.output import SpokenOutput
from app.cli.spoken.puzzles import SpokenPuzzle
from app.cli.spoken.stretches import SpokenStretches
from app.cli.spoken.study import SpokenPosition, SpokenReview, flag_known_mines
from app.play import new_records
from app.play.daily import play_today
from app.play.drills.course import Activity, ChapterStep, CourseStatus, read_course_status, steps_of
from app.play.drills.course_text import game_task
from app.play.games_in_play import NOTHING_TO_RETRY, GamesInPlay
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.wording.game import sentence
from app.wording.glossary import GLOSSARY
from app.wording.grades import DrillChoice, parse_chapter, parse_drill
from app.wording.numbers import listed
from app.wording.speech import as_letters
from core.coach.stretches.kind import StretchKind
from core.errors import SapperError, quoted
from core.formats.document import Document
from core.records.record import Record
from core.settings import LEVELS

_ALIASES = {
    "u": "up",
    "d": "down",
    "l": "left",
    "r": "right",
    "n": "next",
    "p": "previous",
    "t": "tight",
    "o": "open",
    "f": "flag",
    "a": "around",
    "i": "hint",
    "h": "help",
    "?": "help",
    "reveal": "open",
    "chord": "open",
    "unflag": "flag",
    "go": "look",
    "cell": "look",
    "where": "look",
    "neighbours": "around",
    "neighbors": "around",
    "col": "column",
    "unfinished": "numbers",
    "repeat": "again",
    "drills": "drill",
    "grades": "chapters",
    "course": "learn",
    "puzzles": "puzzle",
    "restart": "new",
}

_HELP_TOPICS = {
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
Review judges the last game finished. Figures gives its speed and efficiency.
Learn opens the course, and drill is today's practice.
Puzzle opens the next puzzle, and takes a number.""",
    "speech": """\
Again repeats the last reply. Enter, or more, goes on with a long one.
Columns are said as Alpha, Bravo, Charlie and so on. Type the word, or just its first letter.
Names letters gives plain letters, for braille, and names words goes back.
One letter does for up, down, left, right, next, previous, tight, open, flag and around.""",
    "rules": """\
Mines are hidden under some cells. Reveal every other cell and you win; reveal a mine and you lose.
A number counts the mines in the eight cells around it. It is unfinished while some are covered and unflagged.
If it needs as many mines as it has covered cells, flag them. If it needs no more, type it to reveal the rest.
Learn rules teaches this, with an example and five lessons.""",
}
_DEFINITIONS = {
    term.lower(): f"{term}: {meaning}." for terms in GLOSSARY.values() for term, meaning in terms.items()
}
_MORE_HELP = "For more, type help and then board, games, speech, rules, or a term such as forced guess."


def _as_options(typed: str) -> list[str]:
    """Return the words of a `new` command as options: "start 5 echo" is 5E, and "20 to 25" is 20-25."""
    joined = re.sub(r"(?i)(start \d+) ([a-z]{1,3})\b", r"\1\2", as_letters(typed))
    return re.sub(r"(?i)(?<=\d) to (?=\d)", "-", joined).split()


class SpokenCommandLoop:
    """The command loop for screen readers. It prints no prompt, which would be read after every reply."""

    _board: SpokenBoard  # the game, review, drill or position that the player is in

    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._in_play = in_play
        self._output = SpokenOutput()
        self._aids = aids_in_use(aids)
        self._game: SpokenGame | None = None

    def run(self, begin: Callable[["SpokenCommandLoop"], str] | None = None) -> None:
        """Answer each line until the player quits. Start in the current game, or where `begin` goes."""
        first_reply = begin(self) if begin else self._enter_game()
        self._say(f"{first_reply}\nType help for the commands.")
        for line in iter(read_line, None):
            if line.lower() in QUIT_WORDS:
                break
            rows_before = self._board.snapshot.rows
            try:
                self._say(self._run_line(line))
            except (SapperError, UsageError) as error:
                self._say(sentence(error))
            if self._board.snapshot.rows != rows_before and not self._output.has_offered_more:
                self._output.drop_held_pages()  # they describe a board that has changed
        if self._game and self._game.session.in_progress and self._in_play.is_saved():
            self._say("Your game is saved.")

    def begin_course(self) -> str:
        """Go to the course's map, and return what comes next in it."""
        self._leave_game_for(SpokenCourse(self._output, read_course_status(self._in_play), self._start))
        return self._board.status()

    def begin_drills(
        self, course: DrillChoice = "coach", *, timed: bool = False, with_example: bool = False
    ) -> str:
        """Go to the drills, and return the first reply."""
        drills: SpokenDrills | SpokenStretches
        if isinstance(course, StretchKind):
            drills = SpokenStretches(self._output, self._in_play, course)
        else:
            drills = SpokenDrills(
                self._output, self._in_play, course, self.begin_course, timed=timed, with_example=with_example
            )
        first_reply = drills.begin()
        self._leave_game_for(drills)
        return first_reply

    def begin_puzzle(self, number: int | str | None = None) -> str:
        """Go to this puzzle, or else to the first unsolved, and return the first reply."""
        puzzle = SpokenPuzzle(self._output, self._in_play, number, self._aids)
        self._leave_game_for(puzzle)
        return puzzle.begin()

    def begin_review(self, record: Record, game_id: str | None = None, *, may_use_layout: bool = True) -> str:
        """Go to a game's review, and return its summary."""
        reviewed = review_and_keep(record, game_id, self._in_play.history)
        self._leave_game_for(SpokenReview(self._output, record, reviewed, may_use_layout=may_use_layout))
        return self._board.status()

    def look_at(self, document: Document) -> str:
        """Go to the review or the position of a file that cannot be played, and return its summary."""
        if document.record:
            return self.begin_review(document.record)
        self._leave_game_for(SpokenPosition(self._output, flag_known_mines(document.last_view())))
        return self._board.status()

    def _say(self, text: str) -> None:
        self._output.say(text, self._board.snapshot.grid)

    def _run_line(self, line: str) -> str:
        """Run a line, and return the reply. Commands win over cells: `d 3` moves down, and is not 3D."""
        if self._game and self._board is self._game:
            self._game.session.resume()
        word, _, argument = " ".join(line.split()).partition(" ")
        name = _ALIASES.get(word.lower(), word.lower())
        if not line:
            name = "more" if self._output.has_offered_more else "next"
        command = (self._commands() | self._board.commands()).get(name)
        if command:
            return command(argument)
        if self._game and name in self._game.commands():
            return f"{name.capitalize()} does nothing here. Play goes back to the game."
        return self._board.handle_line(line)

    def _commands(self) -> dict[str, Command]:
        """Return the commands that work everywhere, by name."""
        return {
            "help": lambda topic: _help_text(topic, self._board.HELP),
            "again": no_arguments(lambda: self._output.last_reply),
            "more": no_arguments(self._output.more),
            "names": self._set_column_names,
            "new": self._new,
            "retry": no_arguments(self._retry),
            "back": no_arguments(self._back),
            "daily": self._daily,
            "play": no_arguments(self._play),
            "review": no_arguments(self._review),
            "learn": self._learn,
            "chapters": no_arguments(lambda: chapters_aloud(read_course_status(self._in_play))),
            "drill": self._drill,
            "puzzle": lambda number: self.begin_puzzle(number or None),
        }

    def _leave_game_for(self, board: SpokenBoard) -> None:
        if self._game:
            self._game.session.pause()
        self._board = board

    def _enter_game(self) -> str:
        """Go to the current game, restart its clock, and return its status."""
        if self._game is None or self._game.session is not self._in_play.current:
            self._game = SpokenGame(self._output, self._in_play, self._aids)
        self._board = self._game
        self._game.session.resume()
        return self._game.status()

    def _enter_new_game(self) -> str:
        reply = self._enter_game()
        if self._in_play.has_replaced_unfinished_game:
            reply += " Back brings your unfinished game back."
        return reply

    def _play(self) -> str:
        """Go to the game, resuming or dealing one if there has been none."""
        if self._game is None:
            self._in_play.resume_or_deal()
        return self._enter_game()

    def _new(self, argument: str) -> str:
        """Start a game on the board that is typed, or else on one like the last."""
        if argument:
            options = parse_board(_as_options(argument))
            choice = GameChoice(board_settings(options), options.mines or "")
            check_before_playing(choice.settings)
        elif self._game:
            session = self._game.session
            settings = new_records.settings_for_next_game(session.game.settings, won=session.won_without_help)
            choice = GameChoice(settings)
        else:
            choice = load_choice(self._in_play.folder)
        self._in_play.begin(new_records.from_settings(choice.settings, self._output.search_notice()))
        if argument:
            save_choice(self._in_play.folder, choice)
        return self._enter_new_game()

    def _retry(self) -> str:
        if self._game and self._in_play.retry():
            return self._enter_new_game()
        return NOTHING_TO_RETRY

    def _back(self) -> str:
        """Return to the game from anywhere else. In the game, return to the one that it replaced."""
        if self._board is not self._game:
            return self._play()
        self._in_play.go_back()
        return self._enter_game()

    def _daily(self, argument: str) -> str:
        """Go to today's board, at the level typed or else at that of the current game."""
        level = "-".join(argument.lower().split())
        if level and level not in LEVELS:
            return f"{quoted(argument)} is not a level: choose from {listed(list(LEVELS), 'or')}."
        current = self._game.session.game.settings.level if self._game else None
        play_today(self._in_play, level or current or "beginner")
        return self._enter_new_game()

    def _review(self) -> str:
        """Review the current game if it is over, or else the last one finished."""
        if self._game and self._game.snapshot.over:
            return self.begin_review(self._game.session.record, self._game.session.journal.game_id)
        if game_id := self._in_play.history.last_finished():
            return self.begin_review(self._in_play.saves.read(game_id), game_id)
        return "No game has been finished in Sapper yet."

    def _learn(self, argument: str) -> str:
        """Go to the map, or to a chapter's next part, or to the part that the last word names."""
        if not argument:
            return self.begin_course()
        course = read_course_status(self._in_play)
        name, _, last_word = argument.lower().rpartition(" ")
        if last_word not in ("example", "drills", "puzzles", "game"):
            chapter = parse_chapter(argument)
            return self._start(course.next_step_in(chapter) or ChapterStep(chapter, "drills"), course)
        chapter = parse_chapter(name)
        for step in steps_of(chapter):
            if step.stage == last_word:
                return self._start(step, course)
        return f"That chapter has no {last_word}."

    def _start(self, activity: Activity, course: CourseStatus) -> str:
        """Go to a part of the course, and return its first reply."""
        if activity == "timed":
            return self.begin_drills(timed=True)
        if not isinstance(activity, ChapterStep):
            return self.begin_drills(activity)
        chapter, stage = activity
        if stage == "puzzles":
            return self.begin_puzzle(course.next_puzzle(chapter).number)
        if stage == "game":
            self._in_play.begin(new_records.from_settings(course.next_game(chapter)))
            return f"{game_task(chapter)} Learn goes back to the course.\n{self._enter_new_game()}"
        return self.begin_drills(chapter, with_example=stage == "example")

    def _drill(self, argument: str) -> str:
        words = argument.lower().split()
        grade = " ".join(word for word in words if word != "timed")
        return self.begin_drills(parse_drill(grade or "coach"), timed="timed" in words)

    def _set_column_names(self, argument: str) -> str:
        """Choose whether columns are said as letters or as words."""
        if argument.lower() not in ("letters", "words"):
            return "Type names letters, which suits braille, or names words."
        self._output.column_words = argument.lower() == "words"
        return "The first cell is now called 1A."


def _help_text(topic: str, general_help: str) -> str:
    """Return the help on a topic or a term. With no topic, return `general_help`."""
    if not topic:
        return f"{general_help}\n{_MORE_HELP}"
    name = topic.lower()
    return (
        _HELP_TOPICS.get(name)
        or _DEFINITIONS.get(name)
        or f"There is no help on {quoted(topic)}. {_MORE_HELP}"
    )
