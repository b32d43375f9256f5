"""Where preferences and games are kept."""

import os
from pathlib import Path

import platformdirs


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("sapper", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("sapper", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("SAPPER_HOME")
    return Path(home).expanduser() if home else None
