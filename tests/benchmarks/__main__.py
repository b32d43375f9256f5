"""Runs each `bench_*.py` here. A module has `run(quick)`, which yields figures."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(NAMES)}")
    parser.add_argument("--quick", action="store_true", help="fewer samples, so rougher figures")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    print(f"{'':62} {'Sapper':>9} {'reference':>9} {'':3} {'ratio':>8} target")
    all_met = True
    for name in options.names or NAMES:
        for figure in import_module(f"tests.benchmarks.bench_{name}").run(options.quick):
            print(figure, flush=True)
            all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
