"""The same work on a run of seeds, shared among processes and kept on disk as it is done."""

import hashlib
import json
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import core
from app.cli.parallel import parallel_map
from core.errors import SapperError

_HERE = Path(__file__).parent


def on_each_seed(work, settings, tuning, seeds, jobs=1, folder=None):
    """Return `work(settings, tuning)` for each seed, in order. What `folder` holds is not done again."""
    path = folder and folder / f"{work.__name__}-{_digest(settings, tuning)}.jsonl"
    done = _read(path) if path else {}
    if missing := [seed for seed in seeds if seed not in done]:
        with ExitStack() as stack:
            log = path and stack.enter_context(path.open("a", encoding="utf-8"))
            for line in stack.enter_context(
                parallel_map(partial(_line, work, settings, tuning), missing, jobs)
            ):
                seed, answer = json.loads(line)
                done[seed] = answer
                if log:
                    print(line, file=log, flush=True)
    return [done[seed] for seed in seeds]


def _line(work, settings, tuning, seed):
    return json.dumps([seed, work(replace(settings, seed=seed), tuning)])


def _digest(settings, tuning):
    """Name all that a result depends on, so that none outlives a change to the solver."""
    digest = hashlib.sha256(repr((settings, tuning)).encode())
    solver = sorted((Path(core.__file__).parent / "solver").rglob("*.py"))
    for source in (*solver, _HERE / "games.py", _HERE / "rivals.py"):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def _read(path):
    """Return the answers by seed, and drop a last line that a stop cut short."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(0)
        lines, last_newline, _ = file.read().rpartition(b"\n")
        file.truncate(len(lines + last_newline))
    try:
        return dict(map(json.loads, lines.splitlines()))
    except (ValueError, TypeError):
        raise SapperError(f"{path} is damaged: delete it, and its games are played again") from None
