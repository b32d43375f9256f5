"""A line in and a reply out, and the commands that work everywhere."""

import re
from collections.abc import Callable, Sequence

from app.cli.board_options import board_settings, check_before_playing, parse_board
from app.cli.line_aids import aids_in_use
from app.cli.line_game import QUITTING, read_line
from app.cli.options import UsageError
from app.cli.review_lines import review_and_keep
from app.cli.spoken.drills import SpokenDrills, course_named
from app.cli.spoken.game import SpokenGame
from app.cli.spoken.help import help_on
from app.cli.spoken.place import Command, Place, alone
from app.cli.spoken.study import SpokenPosition, SpokenReview, known_mines_flagged
from app.cli.spoken.voice import Voice
from app.play import new_records
from app.play.daily import play_today
from app.play.games_in_play import GamesInPlay
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.wording.game import sentence
from app.wording.numbers import listed
from app.wording.speech import as_letters
from core.coach.drills.schedule import Course
from core.errors import SapperError, quoted
from core.formats.document import Document
from core.records.record import Record
from core.settings import LEVELS

_OTHER_NAMES = {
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
    "restart": "new",
}


def _as_options(typed: str) -> list[str]:
    """A cell and a range may be typed as they are heard: "start 5 echo", "3bv 20 to 25"."""
    joined = re.sub(r"(?i)(start \d+) ([a-z]{1,3})\b", r"\1\2", as_letters(typed))
    return re.sub(r"(?i)(?<=\d) to (?=\d)", "-", joined).split()


class Conversation:
    """It has no prompt, which would be read out after every reply."""

    _place: Place

    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._in_play, self._voice = in_play, Voice()
        self._aids = aids_in_use(aids)
        self._game: SpokenGame | None = None

    def hold(self, begin: Callable[["Conversation"], str] | None = None) -> None:
        self._say(f"{begin(self) if begin else self._enter_game()}\nType help for the commands.")
        while (line := read_line()) is not None and line.lower() not in QUITTING:
            rows = self._place.seen.rows
            try:
                self._say(self._answer(line))
            except (SapperError, UsageError) as error:
                self._say(sentence(error))
            if self._place.seen.rows != rows and not self._voice.has_offered_more:
                self._voice.drop_the_rest()  # it spoke of another board
        if self._game and self._game.session.in_progress and self._in_play.is_saved():
            self._say("Your game is saved.")

    def begin_drills(self, course: Course = "coach", *, timed: bool = False) -> str:
        drills = SpokenDrills(self._voice, self._in_play, course, timed=timed)
        first_words = drills.begin()
        self._leave_game_for(drills)
        return first_words

    def begin_review(self, record: Record, game_id: str | None = None, *, may_use_layout: bool = True) -> str:
        done = review_and_keep(record, game_id, self._in_play.history)
        self._leave_game_for(SpokenReview(self._voice, record, done, may_use_layout=may_use_layout))
        return self._place.status()

    def look_at(self, document: Document) -> str:
        """Go to a file that cannot be played."""
        if document.record:
            return self.begin_review(document.record)
        self._leave_game_for(SpokenPosition(self._voice, known_mines_flagged(document.last_view())))
        return self._place.status()

    def _say(self, text: str) -> None:
        self._voice.say(text, self._place.seen.grid)

    def _answer(self, line: str) -> str:
        """A command's name comes before a cell's, so `d 3` moves the cursor and never reveals 3D."""
        if self._game and self._place is self._game:
            self._game.session.resume()
        word, _, rest = " ".join(line.split()).partition(" ")
        name = _OTHER_NAMES.get(word.lower(), word.lower())
        if not line:
            name = "more" if self._voice.has_offered_more else "next"
        command = (self._commands() | self._place.commands()).get(name)
        if command:
            return command(rest)
        if self._game and name in self._game.commands():
            return f"{name.capitalize()} does nothing here. Play goes back to the game."
        return self._place.obey(line)

    def _commands(self) -> dict[str, Command]:
        return {
            "help": lambda topic: help_on(topic, self._place.HELP),
            "again": alone(lambda: self._voice.last_said),
            "more": alone(self._voice.more),
            "names": self._names,
            "new": self._new,
            "retry": alone(self._retry),
            "back": alone(self._back),
            "daily": self._daily,
            "play": alone(self._play),
            "review": alone(self._review),
            "drill": self._drill,
        }

    def _leave_game_for(self, place: Place) -> None:
        if self._game:
            self._game.session.pause()
        self._place = place

    def _enter_game(self) -> str:
        if self._game is None or self._game.session is not self._in_play.current:
            self._game = SpokenGame(self._voice, self._in_play, self._aids)
        self._place = self._game
        self._game.session.resume()
        return self._game.status()

    def _enter_new_game(self) -> str:
        words, old = self._enter_game(), self._in_play.replaced
        return f"{words} Back brings your unfinished game back." if old and old.in_progress else words

    def _play(self) -> str:
        if self._game is None:
            self._in_play.resume_or_deal()
        return self._enter_game()

    def _new(self, rest: str) -> str:
        if rest:
            options = parse_board(_as_options(rest))
            choice = GameChoice(board_settings(options), options.mines or "")
            check_before_playing(choice.settings)
        elif self._game:
            choice = GameChoice(new_records.like(self._game.session.game.settings))
        else:
            choice = load_choice(self._in_play.folder)
        self._in_play.begin(new_records.dealt(choice.settings, self._voice.search_notice()))
        if rest:
            save_choice(self._in_play.folder, choice)
        return self._enter_new_game()

    def _retry(self) -> str:
        if self._game is None or self._game.seen.state == "ready":
            return "Nothing has been revealed yet, so there is nothing to retry."
        record = self._game.session.record
        self._in_play.begin(new_records.laid_out(new_records.repeatable(record), record.layout))
        return self._enter_new_game()

    def _back(self) -> str:
        if self._place is not self._game:
            return self._play()
        self._in_play.go_back()
        return self._enter_game()

    def _daily(self, rest: str) -> str:
        level = "-".join(rest.lower().split())
        if level and level not in LEVELS:
            return f"{quoted(rest)} is not a level: choose from {listed(list(LEVELS), 'or')}."
        current = self._game.session.game.settings.level if self._game else None
        play_today(self._in_play, level or current or "beginner")
        return self._enter_new_game()

    def _review(self) -> str:
        if self._game and self._game.seen.over:
            return self.begin_review(self._game.session.record, self._game.session.journal.game_id)
        if game_id := self._in_play.history.last_finished():
            return self.begin_review(self._in_play.saves.read(game_id), game_id)
        return "No game has been finished in Sapper yet."

    def _drill(self, rest: str) -> str:
        words = rest.lower().split()
        grade = " ".join(word for word in words if word != "timed")
        return self.begin_drills(course_named(grade) if grade else "coach", timed="timed" in words)

    def _names(self, rest: str) -> str:
        if rest.lower() not in ("letters", "words"):
            return "Type names letters, which suits braille, or names words."
        self._voice.column_words = rest.lower() == "words"
        return "The first cell is now called 1A."
