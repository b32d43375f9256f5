"""Starting the game that the player chooses: from the dialog, by its level, or today's board."""

from textual.app import App

from app.play import new_records
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.tui.game.screen import GameScreen


class GameStarter:
    """The actions that choose a new game, and begin it on the game screen. Dialogs load when first opened."""

    def __init__(self, app: App[None], game_screen: GameScreen) -> None:
        self._app = app
        self._game_screen = game_screen
        self._in_play = game_screen.in_play
        self._context = game_screen.context

    def use_choice(self, choice: GameChoice) -> bool:
        """Remember a choice, and deal its game unless another is under way. Return whether it was dealt."""
        if self._in_play.current.in_progress:
            save_choice(self._in_play.folder, choice)
            return False
        self._start_new_game(choice)
        return True

    async def action_new_game(self) -> None:
        from app.tui.game.new_game import NewGameDialog

        dialog = NewGameDialog(self._context.look, load_choice(self._in_play.folder))
        await self._app.push_screen(dialog, self._start_new_game)

    def action_beginner(self) -> None:
        self._start_level(self._context.preferences.beginner_level)

    def action_intermediate(self) -> None:
        self._start_level("intermediate")

    def action_expert(self) -> None:
        self._start_level("expert")

    async def action_daily(self) -> None:
        """Ask for a level, and start today's board at it or go on with an unfinished try."""
        from app.play.daily import DailyStart, daily_start
        from app.tui.game.daily import DailyDialog

        def play(today: DailyStart) -> None:
            if today.unfinished:
                self._game_screen.go_on_with(today.unfinished)
            else:
                self._game_screen.begin(today.record)

        def start_level(level: str | None) -> None:
            if level:
                self._game_screen.load(lambda _: daily_start(self._in_play.history, level), play)

        await self._app.push_screen(DailyDialog(self._context.jobs, self._in_play), start_level)

    def _start_level(self, level: str) -> None:
        """Start a game at a level, with the present rules. A stray digit never replaces a game under way."""
        session = self._in_play.current
        if session.in_progress:
            key = self._game_screen.keymap.key_label("new_game")
            self._game_screen.panel.notice(f"A game is under way. {key} starts another.")
            return
        # The daily board and a file bring rules of their own, which the player did not choose.
        settings = session.game.settings
        if session.origin == "daily" or settings.seed is None:
            settings = load_choice(self._in_play.folder).settings
        self._start_new_game(GameChoice(new_records.settings_at_level(settings, level)))

    def _start_new_game(self, choice: GameChoice | None) -> None:
        """Start the chosen game and remember the choice. None means that the dialog was cancelled."""
        if choice:
            save_choice(self._in_play.folder, choice)
            self._game_screen.begin(new_records.from_settings(choice.settings))
