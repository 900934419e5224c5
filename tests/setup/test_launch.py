import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError

import psutil
import pytest

from helpers import launch

ROOT = Path(__file__).parents[2]
LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
COMMAND = [
    sys.executable,
    "-P",
    "-c",
    f"import sys; sys.path.insert(0, {str(ROOT)!r}); from helpers.launch import main; exit(main())",
]


def lay_out(*folder):
    assert launch.main(["--no-launch", *map(str, folder)]) == 0


def test_every_lesson_is_copied_unchanged(tmp_path):
    folder = tmp_path / "new" / "我的 课程"
    lay_out(folder)
    assert sorted(path.name for path in folder.glob("*.ipynb")) == LESSONS
    for name in LESSONS:
        assert (folder / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()


def test_every_link_in_the_folder_leads_to_a_file_in_it(tmp_path):
    lay_out(tmp_path)
    files, targets = set(tmp_path.resolve().rglob("*")), set()
    for page in [*tmp_path.rglob("*.ipynb"), *tmp_path.rglob("*.md")]:
        text = page.read_text(encoding="utf-8")
        links = re.findall(r"""(?:\]\(|(?:href|src)=\\?["'])(?!\w+:)([^)#"'\\]+)""", text)
        targets |= {(page.parent / link).resolve() for link in links}
    assert {"glossary.md", LESSONS[1]} <= {target.name for target in targets}
    assert targets <= files


@pytest.mark.parametrize("work", ["my answers", ""])
def test_a_students_file_is_kept_and_renaming_it_brings_a_fresh_copy(tmp_path, capsys, work):
    lesson = tmp_path / LESSONS[0]
    lesson.write_text(work)
    lay_out(tmp_path)
    assert lesson.read_text() == work
    assert "For a fresh copy of a lesson, rename" in capsys.readouterr().out
    mine = lesson.rename(tmp_path / "mine.ipynb")
    lay_out(tmp_path)
    assert "New files: 1." in capsys.readouterr().out
    assert mine.read_text() == work
    assert lesson.read_bytes() == (ROOT / "notebooks" / LESSONS[0]).read_bytes()


def test_data_files_are_copied_and_leftovers_are_not(tmp_path):
    for name in ["00_a.ipynb", "data/b.csv", ".ipynb_checkpoints/c.ipynb", "__pycache__/d.pyc"]:
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "source" / name).write_text('{"cells": []}')
    copied = launch.copy_lessons(tmp_path / "source", tmp_path)
    assert list(copied) == [tmp_path / "00_a.ipynb", tmp_path / "data/b.csv"]


def test_a_full_disk_leaves_no_half_lesson(tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(SystemExit, match="No space left on device"):
        lay_out(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_file_named_as_the_folder_is_kept(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="Name a folder"):
        lay_out(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_second_start_from_inside_the_folder_finds_the_same_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out()
    monkeypatch.chdir(launch.DEFAULT_FOLDER)
    lay_out()
    assert list(tmp_path.rglob(launch.DEFAULT_FOLDER)) == [tmp_path / launch.DEFAULT_FOLDER]


def test_a_tilde_means_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path))
    lay_out("~/course")
    assert (tmp_path / "course" / LESSONS[0]).exists()


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "gbk"])
def test_a_console_that_lacks_the_folders_letters(tmp_path, encoding):
    result = subprocess.run(
        [*COMMAND, "--no-launch", tmp_path / "课程 ø 🌸"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("stop", ["press_ctrl_c", "terminate"])
def test_jupyterlab_opens_the_first_lesson_safely_and_stops_cleanly(tmp_path, start_lab, stop):
    folder = tmp_path / "我的 课程"
    folder.mkdir()
    (folder / "random.py").write_text("raise SystemExit('a student wrote this')")
    (tmp_path / "jupyter").mkdir()
    (tmp_path / "jupyter" / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": {"root_dir": str(tmp_path)}})
    )
    lab = start_lab([*COMMAND, folder], cwd=tmp_path)

    assert f"/lab/tree/{LESSONS[0]}?token={lab.info['token']}" in lab.opened
    assert json.loads(lab.get(f"api/contents/{LESSONS[0]}"))["type"] == "notebook"
    notices = json.loads(lab.get("lab/api/settings/@jupyterlab/apputils-extension:notification"))
    assert notices["schema"]["properties"]["fetchNews"]["default"] == "false"
    with pytest.raises(HTTPError, match="403"):
        lab.get("api/contents", token="")
    server = psutil.Process(lab.info["pid"])
    assert {connection.laddr.ip for connection in server.net_connections()} == {"127.0.0.1"}

    getattr(lab.process, stop)()
    assert lab.process.wait(60) == 0
    assert not server.is_running()


def test_in_chinese_the_lesson_and_the_menus_are_chinese(tmp_path, start_lab):
    lab = start_lab([*COMMAND, "--lang=zh", tmp_path / "lessons"], cwd=tmp_path)
    assert f"/lab/tree/zh/{LESSONS[0]}?" in lab.opened
    assert "滑块" in str(json.loads(lab.get(f"api/contents/zh/{LESSONS[1]}")))
    settings = json.loads(lab.get("lab/api/settings/@jupyterlab/translation-extension:plugin"))
    assert settings["schema"]["properties"]["locale"]["default"] == "zh_CN"
    assert "运行所有单元格" in str(json.loads(lab.get("lab/api/translations/zh_CN")))
