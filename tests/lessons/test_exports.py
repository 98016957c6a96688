import inspect
import re
from html import unescape
from xml.etree import ElementTree

import pytest
from PIL import Image

import explain
from explain.cli import app
from explain.exports import export
from explain.figures import figure
from explain.lessons import LESSONS
from explain.pages import lesson_notes
from explain.state import ViewState
from sunet import windows


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_in_each_format(tmp_path, run_command, lesson):
    for suffix in "svg", "pdf", "png", "html":
        options = ["--size", "5x7", "--window", 3, "--shift", 1, "-o", tmp_path / f"slide.{suffix}"]
        assert run_command(app, "figure", lesson, *options)[0] == 0
    assert ElementTree.parse(tmp_path / "slide.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "slide.pdf").read_bytes().startswith(b"%PDF")
    assert Image.open(tmp_path / "slide.png").size == (1920, 1080)
    assert not re.search(r"https?://", (tmp_path / "slide.html").read_text(encoding="utf-8"))


def test_the_default_token_shows_what_shifting_gains(tmp_path, run_command):
    run_command(app, "figure", "windows", "-o", tmp_path / "slide.svg")
    assert re.findall(r"(\d+) of 196 by layer 2", (tmp_path / "slide.svg").read_text(encoding="utf-8")) == ["49", "98"]
    assert (explain.windows_scene(14, 7, 3).reach_shifted == 2).sum() == 49


def test_a_figure_writes_the_scenes_own_numbers():
    scene = explain.position_scene(3)
    index_panel = figure(scene, ViewState.parse({})).axes[1]
    assert [text.get_text() for text in index_panel.texts] == [str(each) for each in scene.index.flatten()]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--shift", 7, "-o", "a.svg"], "the shift"),
        (["-o", "a.docx"], ".svg"),
        (["--size", "big", "-o", "a.svg"], "the size"),
    ],
)
def test_a_bad_request_gets_one_line(tmp_path, monkeypatch, run_command, options, cause):
    monkeypatch.chdir(tmp_path)
    status, _, error = run_command(app, "figure", "mask", *options)
    assert (status, error.count("\n"), cause in error, list(tmp_path.iterdir())) == (2, 1, True, [])


def test_the_notes_show_the_real_source():
    for lesson in LESSONS.values():
        shown = unescape(re.sub(r"<[^>]+>", "", lesson_notes(lesson)))
        assert all(inspect.getsource(getattr(windows, name)) in shown for name in lesson.functions)


def test_a_links_text_cannot_end_the_script_of_a_page():
    page = export(explain.position_scene(2), "html", ViewState.parse({"photo": "</script><b>"})).decode()
    assert page.count("</script>") == 1
