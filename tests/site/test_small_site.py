"""A made-up course in two languages, in which the right result of everything is known."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from zipfile import ZipFile

import nbformat
import pytest
from built_pages import axe_violations, broken_links, build_in, copy_course, parsed, run_py, showing
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

pytestmark = pytest.mark.install
SET_UP = """# Set-up: run this cell first. It loads the tools.
import sys
sys.path[:0] = ["..", "../.."]
from helpers import check, ready, slider
import numpy as np
open("left_by_the_lesson.txt", "w").close()"""
SLIDER = """def draw(ax, w=2, b=1):
    ax.plot([0, 1], [b, w + b])
    return f"{w} <b>&'{b}"
def frame(ax):
    ax.set(xlim=(0, 1), ylim=(0, 7))
if ready("W1.1"):
    slider(draw, frame, "A line.", still={"w": 4}, w=(0, 4, 1), b=[0, 1, 2])"""
SOLUTION = """<details><summary>提示</summary>

```python
raise Exception("only a hint")
```

</details>
<details><summary>答案</summary>

```python
def sigmoid(z):
    return 1 / (1 + np.exp(-z))
```

</details>"""


def write(path, text, *more):
    code = [new_code_cell(SET_UP, metadata={"tags": ["folded"]}), *more]
    nbformat.write(new_notebook(cells=[new_markdown_cell(text), *code]), path)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    run_py("site", "--help")  # installs Sphinx
    course = copy_course(tmp_path_factory.mktemp("我的 课程"))
    stub = 'def sigmoid(z):\n    return ...\ncheck("W1.1", sigmoid)'
    cells = [
        new_code_cell(stub, metadata={"tags": ["exercise"]}),
        new_markdown_cell(SOLUTION, metadata={"tags": ["solution"]}),
        new_code_cell(SLIDER, metadata={"tags": ["slider"]}),
        new_code_cell("print(6 * 7)", metadata={"tags": ["guess"]}),
    ]
    english = "# Lines\n\nThe **bias** lifts a zebra. See [more](02_more.ipynb#Far-down)."
    chinese = "# 直线\n\n我们用**偏置**抬高斑马线。"
    chinese += "见[下一课](../02_more.ipynb)和[下面](#小结)。\n\n## 小结"
    write(course / "notebooks/01_line.ipynb", english, *cells)
    write(course / "notebooks/zh/01_line.ipynb", chinese, *cells)
    write(course / "notebooks/02_more.ipynb", "# More\n\n[Left out](03_broken.ipynb)\n## Far down")
    write(course / "notebooks/03_broken.ipynb", "# Broken", new_code_cell("1 / 0"))
    (course / "notebooks/marks.csv").write_text("private")
    return course


@pytest.fixture(scope="module")
def site(course):
    before = {path: path.read_bytes() for path in course.glob("notebooks/**/*.*")}
    result = build_in(course, "site", "out", "--repository=ada/course", "01", "02")
    assert (result.returncode, result.stderr) == (0, "")
    assert "[3/3] Running notebooks/zh/01_line.ipynb" in result.stdout
    assert {path: path.read_bytes() for path in course.glob("notebooks/**/*.*")} == before
    return course / "out"


@pytest.fixture(scope="module")
def served(site):
    """From a subfolder, as on GitHub Pages."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/out/"
        server.shutdown()


def test_each_position_shows_what_the_notebook_would_draw(site, visit):
    import matplotlib

    from helpers.classroom.moving_picture import Picture

    names = {"ready": lambda step: False}
    exec(SLIDER, names)
    slider = visit(site / "01_line.html").locator(".slider")
    assert showing(slider)[1] == "2 <b>&'1"
    for w, b in [(0, 0), (4, 0), (1, 2), (4, 2)]:
        slider.get_by_role("slider", name="w").fill(str(w))
        slider.get_by_role("slider", name="b").fill(str(b))
        file, caption = showing(slider)
        with matplotlib.rc_context(matplotlib.rcParamsDefault):
            png, words = Picture(names["draw"], names["frame"], "", (1,)).frame({"w": w, "b": b})
        assert caption == words
        assert Image.open(site / "frames" / file).tobytes() == Image.open(BytesIO(png)).tobytes()


def test_a_finger_drags_a_handle(site, visit):
    page = visit(site / "01_line.html", 390, 800, has_touch=True, is_mobile=True)
    handle = page.get_by_role("slider", name="w")
    handle.scroll_into_view_if_needed()
    box, touch = handle.bounding_box(), page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0.5), ("touchMove", 0.7), ("touchMove", 1), ("touchEnd", 0)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point][: share > 0]})
    page.get_by_text("4 <b>&'1", exact=True).wait_for()


def test_a_picture_that_cannot_be_loaded_says_so_and_is_tried_again(served, visit):
    page = visit(served + "01_line.html", may_fail=True)
    showing(page.locator(".slider"))
    page.route("**/frames/*", lambda route: route.abort())
    page.get_by_role("slider", name="w").press("End")
    page.get_by_text("could not be loaded").wait_for()
    page.unroute("**/frames/*")
    page.get_by_role("slider", name="w").press("ArrowLeft")
    assert showing(page.locator(".slider"))[1] == "3 <b>&'1"


@pytest.mark.parametrize("with_solutions", [False, True])
def test_paper_has_results_and_stills_and_solutions_only_if_asked(site, visit, with_solutions):
    page = visit(site / "01_line.html")
    assert "42" not in page.inner_text("article")
    page.get_by_label("with solutions").set_checked(with_solutions)
    page.emulate_media(media="print")
    page.evaluate(
        """addEventListener("beforeprint", () => window.paper = document.body.innerText)"""
    )
    page.pdf()
    paper = page.evaluate("paper")
    assert "42" in paper and "w = 4, b = 1: 4 <b>&'1" in paper
    assert not any(words in paper for words in ["loads the tools", "Download", "Skip to content"])
    assert ("np.exp" in paper) == ("only a hint" in paper) == with_solutions
    assert page.locator("details[open]").count() == 0


def test_only_twins_have_a_switch_and_every_link_leads_somewhere(site, visit):
    page = visit(site / "01_line.html")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/01_line.html")
    assert page.get_attribute("html", "lang") == "zh-CN"
    assert showing(page.locator(".slider"))[1] == "2 <b>&'1"
    assert axe_violations(page) == []
    binder = page.get_by_role("link", name="Binder").get_attribute("href")
    assert binder.endswith("/gh/ada/course/HEAD?urlpath=lab/tree/notebooks/zh/01_line.ipynb")
    assert page.get_by_role("link", name="下一课").get_attribute("href") == "../02_more.html"
    page.get_by_role("link", name="偏置").click()
    assert page.locator("tr:target td").first.inner_text() == "bias"
    assert parsed(site / "zh/01_line.html").select_one(".switch")["href"] == "../01_line.html"
    assert not parsed(site / "02_more.html").select(".switch")
    assert broken_links(site) == []


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize(
    "folder, query, title",
    [
        ("", "zebras", "Lines"),
        *[("zh/", query, "直线") for query in ["斑马线", "斑", "抬高 sigmoid"]],
    ],
)
def test_search(site, served, visit, is_served, folder, query, title):
    top = served if is_served else site.as_uri() + "/"
    page = visit(f"{top}{folder}search.html?q={query}")
    page.locator("ul.search a", has_text=title).first.wait_for()


def test_the_downloads_hold_the_chosen_notebooks_and_no_other_file_of_the_teachers(course, site):
    names = [name for name in ZipFile(site / "course.zip").namelist() if "/notebooks/" in name]
    chosen = ["notebooks/01_line.ipynb", "notebooks/02_more.ipynb", "notebooks/zh/01_line.ipynb"]
    assert names == [f"cell-by-cell/{name}" for name in ["notebooks/glossary.md", *chosen]]
    assert sorted(site.glob("notebooks/**/*.*")) == [site / name for name in chosen]
    assert all((site / name).read_bytes() == (course / name).read_bytes() for name in chosen)


def test_a_lesson_that_fails_is_named_and_nothing_is_written(course):
    result = build_in(course, "slides", "failed", "02", "03")
    assert result.returncode == 1 and "ZeroDivisionError" in result.stderr
    assert "notebooks/03_broken.ipynb does not run from top to bottom" in result.stderr
    assert list((course / "failed").iterdir()) == []


def test_chinese_slides_have_a_switch_too(course):
    assert build_in(course, "slides", "deck", "01").returncode == 0
    assert parsed(course / "deck/01_line.html").select_one(".switch")["href"] == "zh/01_line.html"
    assert broken_links(course / "deck") == []
