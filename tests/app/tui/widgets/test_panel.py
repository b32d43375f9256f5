from app.tui.theme.look import Span
from app.tui.widgets.panel import highlight_cell_names
from app.wording.explanation import Explanation
from core import Cell


def test_a_name_has_the_colour_of_its_light_and_the_column_o_is_no_zero():
    told = Explanation(
        "The 1 at 9N has 8N, so 10O is safe.", safe=(Cell.parse("10O"),), mined=(Cell.parse("8N"),)
    )
    assert [span for span in highlight_cell_names(told) if span.role != "text"] == [
        Span("9N", "key"),
        Span("8N", "bad"),
        Span("10", "strong"),
        Span("O", "good"),
    ]
    assert "".join(span.text for span in highlight_cell_names(told)) == told.text
