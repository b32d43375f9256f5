"""Remakes docs/pictures. To remake only some, name them: `python -m tests.pictures patterns`."""

import os
import sys

from PIL import Image

from tests.pictures import patterns, screens
from tests.support import ROOT

PICTURES = ROOT / "docs/pictures"
MAKERS = {"patterns": patterns.remake, "screens": screens.remake}
ON_OWN_DISPLAY = "SAPPER_PICTURES_ON_OWN_DISPLAY"


def reduce_colours(path):
    with Image.open(path) as picture:
        if picture.mode == "P":
            return
        indexed = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    indexed.save(path, optimize=True)


names = sys.argv[1:] or MAKERS
if set(names) - set(MAKERS):
    sys.exit(f"usage: python -m tests.pictures [{'|'.join(MAKERS)}]")
if "screens" in names and ON_OWN_DISPLAY not in os.environ:
    os.environ[ON_OWN_DISPLAY] = "1"
    os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24", *sys.orig_argv])
for name in names:
    MAKERS[name](PICTURES)
for path in PICTURES.glob("*.png"):
    reduce_colours(path)
