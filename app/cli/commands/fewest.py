"""`sapper fewest`: the fewest clicks that clear a layout, and the moves."""

import json
import textwrap
from argparse import Namespace

from app.cli.reading import read_file
from app.cli.stderr import remark
from app.play.games_in_play import count_file_as_help
from app.store.disk import data_folder
from app.store.plans import Plans
from app.store.sources.names import naming_errors, path_of
from app.wording.clicks import as_typed, plan_headline
from core.errors import SapperError

_WIDTH = 79


def run(options: Namespace) -> None:
    document = read_file(options)
    with naming_errors(options.file):
        layout = document.known_layout()
        record = document.record
        if record and not count_file_as_help(data_folder(), path_of(options.file), record, remark):
            raise SapperError("another Sapper is playing that game: finish it or leave it first")
    plan = Plans(data_folder()).find(layout)
    moves = as_typed(plan.moves)
    if options.json:
        print(json.dumps({"clicks": plan.clicks, "exact": plan.exact, "moves": moves}))
        return
    print(plan_headline(plan))
    print("1C reveals a cell or chords a number, and -1C plants a flag.\n")
    print(textwrap.fill(" ".join(moves), _WIDTH, break_on_hyphens=False))
