"""The commands that take a picture."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from app.store.sources import loading
from app.store.sources.loading import load
from tests.support.misreading import misread, save_boardless_picture, save_picture
from tests.support.skins import paint

CORNER = ("01##", "01##", "12##", "####")
BEGINNER = ("01#######", "01#######", "12#######", "F########", *["#########"] * 5)


def as_json(sapper, *arguments, **options):
    status, out, err = sapper(*arguments, "--json", **options)
    assert status == 0, err
    return json.loads(out)


@pytest.mark.parametrize("image_format", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_a_picture_is_known_by_its_content_in_a_file_and_on_standard_input(sapper, image_format):
    shot = save_picture()
    data = shot.encoded(image_format, quality=95)
    Path("shot.txt").write_bytes(data)
    facts = as_json(sapper, "info", "shot.txt")
    assert (facts["format"], facts["kind"], facts["mines"]) == ("picture", "position", None)
    assert tuple(facts["position"]) == shot.rows
    assert as_json(sapper, "info", "-", stdin=data) == facts


def test_solve_gives_the_answer_of_the_position_in_the_picture(sapper):
    shot = save_picture()
    Path("true.txt").write_text("\n".join(["mines: unknown", *shot.rows]))
    answer = as_json(sapper, "solve", "shot.png")
    assert answer["safe"] == as_json(sapper, "solve", "true.txt")["safe"] != []


def test_nothing_rests_on_a_doubtful_cell(sapper, monkeypatch):
    misread(monkeypatch, CORNER)
    assert as_json(sapper, "solve", "shot.png")["safe"] == ["3C"]
    misread(monkeypatch, CORNER, wrong={"2B": "2"}, doubtful="2B")
    answer = as_json(sapper, "solve", "shot.png")
    assert (answer["safe"], answer["mined"], answer["doubtful"]) == ([], [], ["2B"])
    assert answer["best"] != "2B" and answer["position"][1] == "02##"
    assert as_json(sapper, "solve", "shot.png", "--fragment")["best"] != "2B"
    assert as_json(sapper, "solve", "shot.png", "--mines", 3)["probabilities"][1][1] is None


@pytest.mark.parametrize("command", [("solve",), ("open", "--text")])
def test_the_text_shows_what_was_read_and_marks_the_doubts(sapper, monkeypatch, command):
    misread(monkeypatch, CORNER, wrong={"2B": "2"}, doubtful="2B")
    out = sapper(*command, "shot.png").out
    assert "  A B C D\n1 . 1 # #\n2 . 2?# #\n" in out and "1 doubtful cell (2B)" in out
    assert "\n2   .  ? " in out and "Safe: none is certain" in out
    assert "--mines N" in out and "sapper edit" in out


@pytest.mark.parametrize("command", [("solve",), ("open", "--text")])
def test_a_flag_on_a_safe_cell_is_named(sapper, monkeypatch, command):
    misread(monkeypatch, ("01F#", "01##", "12F#", "####"))
    assert "\nWrong flags: 3C\n" in sapper(*command, "shot.png").out
    misread(monkeypatch, ("01F#", "01##", "12##", "####"))
    assert "Wrong flags" not in sapper(*command, "shot.png").out


@pytest.mark.parametrize(("doubtful", "is_warned"), [("2B", True), ("4D", False)])
def test_doubts_are_to_be_checked_before_a_guess(sapper, monkeypatch, doubtful, is_warned):
    misread(monkeypatch, CORNER, doubtful=doubtful)
    assert ("before you guess" in sapper("solve", "shot.png").out) == is_warned


def test_the_total_is_asked_for_before_a_guess_that_it_may_spare(sapper, monkeypatch):
    misread(monkeypatch, ("1###", "####", "####", "####"))
    assert "Give the total before you guess" in sapper("solve", "shot.png").out
    assert "before you guess" not in sapper("solve", "shot.png", "--mines", 3).out


def test_the_advice_on_the_total_is_one_that_would_work(sapper, monkeypatch):
    misread(monkeypatch, CORNER, scene="bare")
    assert "give --whole" in sapper("solve", "shot.png").out
    assert "--whole" not in sapper("solve", "shot.png", "--whole").out
    assert "--mines" not in sapper("solve", "shot.png", "--mines-left", 3).out


def test_spoken_odds_never_call_a_doubtful_cell_safe(sapper, monkeypatch):
    misread(monkeypatch, CORNER, doubtful="2B")
    _, out, err = sapper("open", "shot.png", "--spoken", stdin="odds\nodds 2B\n")
    assert "Safe" not in out and "could not be read for sure" in out and "left covered" in err


def test_convert_covers_the_doubtful_cells_and_says_so(sapper, monkeypatch):
    misread(monkeypatch, CORNER, wrong={"2B": "2"}, doubtful="2B")
    assert "1 doubtful cell (2B) is left covered" in sapper("convert", "shot.png", "out.txt").err
    assert load("out.txt").view.rows == ("01##", "0###", "12##", "####")


def test_a_reading_that_contradicts_itself_is_shown_with_its_cells_named(sapper, monkeypatch):
    misread(monkeypatch, CORNER, wrong={"1B": "5"})
    status, out, err = sapper("solve", "shot.png")
    assert status == 1 and "1 . 5 # #" in out and "5 at 1B" in err and "sapper edit" in err
    assert sapper("solve", "shot.png", "--json")[:2] == (1, "")


@pytest.mark.parametrize(
    ("scene", "doubtful", "options", "total", "said"),
    [
        ("window", "", "", None, ""),
        ("window", "", "--mines 12", 12, ""),
        ("window", "", "--mines-left 9", 10, ""),
        ("window", "", "--mines-left 1", 2, "make 2, but 9 x 9 usually has 10"),
        ("window", "9I", "--mines-left 11", None, "may be a flag"),
        ("bare", "", "--mines 12", None, "give --whole"),
        ("bare", "", "--mines 12 --whole", 12, ""),
        ("bare", "", "--mines 10", 10, "taken as whole"),
    ],
)
def test_a_total_counts_only_where_it_is_given_and_sure(
    sapper, monkeypatch, scene, doubtful, options, total, said
):
    misread(monkeypatch, BEGINNER, doubtful=doubtful, scene=scene)
    _, out, err = sapper("info", "shot.png", "--json", *options.split())
    assert json.loads(out)["mines"] == total
    assert said in err if said else not err


def test_a_given_size_is_kept_to_or_refused(sapper, monkeypatch):
    shot = save_picture(size=(8, 10))
    assert tuple(as_json(sapper, "info", "shot.png", "--rows", 8, "--columns", 10)["position"]) == shot.rows
    misread(monkeypatch, CORNER)
    assert "found is 4 x 4, not 5 x 5" in sapper("info", "shot.png", "--rows", 5, "--columns", 5).err


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("solve text.txt --rows 4 --columns 4", 2, "are for a picture, and text.txt is not one"),
        ("edit --rows 4 --columns 4", 2, "are for a picture, and none is given"),
        ("solve shot.png --rows 9", 2, "together"),
        ("solve shot.png --mines 9 --mines-left 3", 2, "not both"),
        ("solve shot.png --mines 999", 1, "more than"),
        ("solve wall.png", 1, "give --rows and --columns"),
        ("edit cut.png", 1, "damaged"),
        ("info phone.jpg", 1, "HEIC pictures are not read"),
        ("solve scan.pdf", 1, "PDF pictures are not read"),
        ("solve shot.png --board 2", 1, "crop it to the one that you want"),
        ("shot.png", 2, "put open before it"),
        ("review shot.png", 1, "it is a picture"),
        ("race wall.png", 1, "it is a picture"),
        ("import shot.png", 1, "it is a picture"),
        ("fewest shot.png", 1, "it is a picture"),
    ],
)
def test_a_refusal_names_its_cause(sapper, command, status, said):
    Path("cut.png").write_bytes(save_picture().encoded()[:300])
    save_boardless_picture()
    Path("text.txt").write_text("\n".join(CORNER))
    Path("phone.jpg").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    Path("scan.pdf").write_bytes(b"%PDF-1.4\n")
    outcome = sapper(*command.split())
    assert outcome.status == status and said in outcome.err and outcome.err.count("\n") == 1


def test_a_picture_may_be_larger_than_other_files(sapper, monkeypatch):
    data = save_picture("shot.bmp").encoded("BMP")
    monkeypatch.setattr(loading, "MAX_BYTES", len(data) // 2)
    assert as_json(sapper, "info", "shot.bmp") == as_json(sapper, "info", "-", stdin=data)
    monkeypatch.setattr(loading, "MAX_PICTURE_BYTES", len(data) - 1)
    assert "larger than the limit" in sapper("info", "shot.bmp").err
    assert "larger than the limit" in sapper("info", "-", stdin=data).err


def test_text_files_and_an_import_of_pictures_load_neither_pillow_nor_numpy():
    Path("folder").mkdir()
    for suffix in ("png", "jpg", "gif", "bmp", "webp"):
        save_picture(f"folder/shot.{suffix}")
    Path("text.txt").write_text("\n".join(CORNER))
    script = """
import sys
import app.application, app.tui.analysis.screen, app.tui.game.open_file
from app.cli import main
for command in ("solve text.txt", "info text.txt", "convert text.txt out.txt", "import folder"):
    main(command.split())
print({"PIL", "numpy"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.endswith("set()\n") and "shot" not in run.stdout + run.stderr


def test_a_photo_is_refused_without_advice_that_would_not_help(sapper):
    paint(2, size=(16, 16), cell=30, style="flat").image.rotate(2, Image.Resampling.BICUBIC).save("photo.png")
    status, _, err = sapper("solve", "photo.png")
    assert status == 1 and err.endswith("is tilted: take a screenshot, not a photo\n")
