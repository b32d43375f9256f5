"""Words for the fewest clicks, and for the clicks beyond them."""

from app.wording.numbers import counted
from core.efficiency.fewest import Plan


def plan_headline(plan: Plan) -> str:
    clicks = counted(plan.clicks, "click")
    if plan.exact:
        return f"{clicks}: proven to be the fewest that clear this board."
    return f"{clicks}: the best plan found. It is not proven to be the fewest."
