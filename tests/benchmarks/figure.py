from typing import NamedTuple


class Figure(NamedTuple):
    """One comparison, with both sides measured in the same run."""

    name: str
    ours: float
    reference: float
    unit: str
    at_most: float | None = None  # the target for ours / reference
    at_least: float | None = None
    remark: str = ""

    @property
    def ratio(self):
        return self.ours / self.reference

    @property
    def met(self):
        return (self.at_most is None or self.ratio <= self.at_most) and (
            self.at_least is None or self.ratio >= self.at_least
        )

    def __str__(self):
        target = (
            f"<= {self.at_most:.3g}" if self.at_most else f">= {self.at_least:g}" if self.at_least else ""
        )
        verdict = "" if not target else "met" if self.met else "MISSED"
        return (
            f"{self.name:62} {self.ours:9.4g} {self.reference:9.4g} {self.unit:3}"
            f" {self.ratio:8.3f} {target:8} {verdict:6} {self.remark}"
        ).rstrip()
