"""Run the notebooks in a copy, and have Sphinx turn them into pages, a language at a time."""

import argparse
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError

from helpers.launch import print_any_letter
from tools.notebook_parts import number_of
from tools.web.publishing import publish, refuse_to_replace
from tools.web.running import HERE, TEMPLATES, run

ROOT = HERE.parents[1]
WORDS = tomllib.loads((HERE / "words.toml").read_text(encoding="utf-8"))
FOLDERS = {language: "" if language == "en" else f"{language}/" for language in WORDS}
# Named one by one, so that a teacher's own files, such as a table of marks, are never published.
COURSE = ["run.py", "README*.md", "pyproject.toml", "requirements.txt", "helpers/**/*.*"]
COURSE += ["docs/**/*.md", "docs/*.png", "notebooks/glossary.md"]
COURSE += ["notebooks/00_start_here.ipynb"]  # run.py opens that one


def found(patterns: list[str]) -> list[str]:
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return list(dict.fromkeys(path.relative_to(ROOT).as_posix() for path in paths))


def chosen_notebooks(names: list[str]) -> list[str]:
    every = found([f"notebooks/{folder}[0-9W]*.ipynb" for folder in FOLDERS.values()])
    numbers = [number_of(path) for path in every]
    for name in names:
        if number_of(name) not in numbers:
            sys.exit(f"There is no notebook {name}. Choose from: {' '.join(sorted({*numbers}))}")
    return [path for path in every if not names or number_of(path) in map(number_of, names)]


def binder_link(address: str) -> str:
    github = r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git)?(?:/tree/(.+?))?/?"
    if not (parts := re.fullmatch(github, address)):
        raise argparse.ArgumentTypeError("write https://github.com/OWNER/REPO, or add /tree/TAG")
    ref = quote(parts[2] or "HEAD", safe="")
    return f"https://mybinder.org/v2/gh/{parts[1]}/{ref}?urlpath=lab/tree/"


def pages_of(language: str, kind: str, notebooks: list[str]) -> dict[str, str]:
    """Each page's name, and the file of the course that it is made from."""
    own = [path for path in notebooks if path == f"notebooks/{FOLDERS[language]}{Path(path).name}"]
    docs = found(WORDS[language]["docs"]) if own and kind == "site" else []
    pages = {Path(path).stem: path for path in own} | {f"docs/{Path(p).stem}": p for p in docs}
    return pages | {"index": "index.md"} if own else {}


def build_language(settings: dict, scratch: Path) -> None:
    language, words = settings["code"], settings["words"]
    source, out = scratch / language, scratch / "out" / FOLDERS[language]
    for folder in [source / "docs", out / "frames"]:
        folder.mkdir(parents=True)
    pages = settings["pages"][language]
    for name, path in pages.items():
        if path.endswith(".ipynb"):
            notebooks = settings["notebooks"]
            print(f"[{notebooks.index(path) + 1}/{len(notebooks)}] Running {path}", flush=True)
            try:
                notebook = run(scratch / path, out / "frames", words["reword"])
            except (CellExecutionError, DeadKernelError, ValueError) as error:
                cure = "Mend it in JupyterLab, or name the other notebooks. Nothing was written."
                sys.exit(f"{error}\n{path} does not run from top to bottom. {cure}")
            nbformat.write(notebook, source / f"{name}.ipynb")
        elif name != "index":
            shutil.copy(ROOT / path, source / f"{name}.md")
    index = TEMPLATES.get_template("index.md").render(settings, names=pages)
    (source / "index.md").write_text(index, encoding="utf-8")
    conf = f"from tools.web.extension import configure\nglobals().update(configure({settings!a}))"
    (source / "conf.py").write_text(conf, encoding="utf-8")
    print(f"Making the pages ({words['name']})", flush=True)
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--doctree-dir", str(source / "_trees")]
    if subprocess.call([*sphinx, source, out], cwd=ROOT):
        sys.exit("Sphinx could not make the pages: see above. Nothing was written.")


def add_downloads(notebooks: list[str], out: Path) -> None:
    with ZipFile(out / "course.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in dict.fromkeys(found(COURSE) + notebooks):
            if "__pycache__" not in path:
                archive.write(ROOT / path, f"cell-by-cell/{path}")
    for path in notebooks:
        (out / path).parent.mkdir(exist_ok=True, parents=True)
        shutil.copyfile(ROOT / path, out / path)


def main(kind: str, purpose: str | None) -> None:
    print_any_letter()
    parser = argparse.ArgumentParser(f"python run.py {kind}", description=purpose)
    parser.add_argument("folder", type=Path, help="where the pages go")
    parser.add_argument("notebook", nargs="*", default=[], help="such as 05 06 W2 (default: all)")
    if kind == "site":
        about = "the course's address on GitHub, for links to Binder"
        parser.add_argument("--repository", type=binder_link, metavar="URL", help=about)
    asked = parser.parse_intermixed_args()
    notebooks = chosen_notebooks(asked.notebook)
    pages = {language: pages_of(language, kind, notebooks) for language in WORDS}
    shared: dict = {"kind": kind, "notebooks": notebooks, "pages": pages, "folders": FOLDERS}
    shared |= {"binder": vars(asked).get("repository"), "languages": WORDS}
    try:
        asked.folder.mkdir(parents=True, exist_ok=True)
        refuse_to_replace({"index.html": ""}, asked.folder, kind)  # before the long wait
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            left_out = shutil.ignore_patterns(".*")
            for folder in ["helpers", "notebooks"]:
                shutil.copytree(ROOT / folder, scratch / folder, ignore=left_out)
            for language in filter(pages.get, WORDS):
                build_language(shared | {"code": language, "words": WORDS[language]}, scratch)
            if kind == "site":
                add_downloads(notebooks, scratch / "out")
            publish(scratch / "out", asked.folder, kind)
    except OSError as error:
        sys.exit(f"{error}\nChoose a folder where you can save files, on a disk that has room.")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"Done. Open {asked.folder.resolve() / 'index.html'}")
