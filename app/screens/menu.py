"""The menu of every command on the page below."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from app.keys import CURSOR
from app.screens.page import Page


class _Commands(Provider):
    async def discover(self) -> Hits:
        for name, _, shown in self._entries():
            if name not in CURSOR:
                yield DiscoveryHit(shown, partial(self._page.perform, name))

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, description, shown in self._entries():
            if score := matcher.match(description):
                yield Hit(score, shown, partial(self._page.perform, name))

    @property
    def _page(self) -> Page:
        return cast(Page, self.screen)

    def _entries(self) -> Iterator[tuple[str, str, Content]]:
        page = self._page
        for name in page.ACTIONS:
            if name not in ("menu", "close", "leave"):
                key, description = page.sapper.keymap.first(name), page.describe(name)
                yield name, description, Content.assemble((f"{key:8}", "$text-primary"), description)


class Menu(CommandPalette):
    DEFAULT_CSS = """
    Menu > Vertical { margin-top: 0; }
    Menu SearchIcon { display: none; }
    Menu CommandInput, Menu CommandInput:focus { border: none; height: 1; padding: 0 2; }
    Menu CommandList { text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self) -> None:
        super().__init__([_Commands], placeholder="Type to find a command…", id="--command-palette")

    def _action_command_list(self, action: str) -> None:
        """Textual's list fails if it is paged while empty."""
        if self.query_one(CommandList).size.height and self.query_one(CommandList).option_count:
            super()._action_command_list(action)

    def dismiss(self, result: Any = None) -> AwaitComplete:
        """A second click or Escape may be on its way, and would close the screen below."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
