"""Pictures that lie over text. Text names its picture in its style, so what covers the text covers both."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from rich.style import Style
from textual.geometry import Size

if TYPE_CHECKING:
    from PIL.Image import Image

_META_KEY = "picture"


class Picture(Hashable, Protocol):
    """A value that can draw itself. Equal pictures look the same."""

    @property
    def size(self) -> Size:
        """The columns and lines that the picture covers."""

    def draw(self, width: int, height: int) -> "Image":
        """Return an RGB image of so many pixels. Not called on the screen's thread."""

    def likely_next(self) -> Iterable["Picture"]:
        """Return the pictures that may soon take this one's place, and are worth drawing ahead."""


class PictureLine(NamedTuple):
    """The part of a picture that lies over one line of text."""

    picture: Picture
    line: int


def style_under(picture: Picture, line: int) -> Style:
    """Return a style to add to the text that lies under this line of a picture."""
    return Style(meta={_META_KEY: PictureLine(picture, line)})


@lru_cache(maxsize=4096)
def picture_over(style: Style) -> PictureLine | None:
    """Return what lies over text of this style, if anything does."""
    return style.meta.get(_META_KEY)
