"""`sapper fewest`: the fewest clicks that clear a layout, and the moves."""

import json
from argparse import ArgumentParser, Namespace

from app.cli.file_argument import PLAYED_ELSEWHERE, add_file, count_as_help, read_source
from app.cli.formatting import wrapped
from app.cli.options import add_json
from app.store.disk import data_folder
from app.store.plans import PlanCache
from app.store.sources.names import naming_errors
from app.wording.clicks import as_typed, plan_headline
from core.errors import SapperError


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, pictures=False)
    add_json(parser)


def run(options: Namespace) -> None:
    document = read_source(options.file, board=options.board, mines=options.mines)
    with naming_errors(options.file):
        layout = document.known_layout()
        if not count_as_help(options.file, document):
            raise SapperError(PLAYED_ELSEWHERE)
    plan = PlanCache(data_folder()).find(layout)
    moves = as_typed(plan.moves)
    if options.json:
        print(json.dumps({"clicks": plan.clicks, "exact": plan.exact, "moves": moves}))
        return
    print(plan_headline(plan))
    print("1C reveals a cell or chords a number, and -1C places a flag.\n")
    print(wrapped(" ".join(moves)))
