"""What the tests share: judges, players, terminals and made games."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
