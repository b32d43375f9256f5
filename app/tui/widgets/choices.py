"""The list that dialogs offer their choices in."""

from textual.widgets import OptionList


class Choices(OptionList):
    """Textual's list crashes on turning a page while it has no room, as in a tiny window."""

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
