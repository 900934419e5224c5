"""Run a notebook, and turn it into one that needs no kernel."""

import re
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Config

from helpers.classroom.sliders import WIDGET_VIEW
from tools.notebook_parts import solution_in, solved
from tools.save_lessons import METADATA

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True)


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.setdefault("tags", [])


def with_moving_sliders(client: NotebookClient, outputs: list, frames: Path) -> list:
    """A slider is two outputs, a widget and a still picture. Put one in their place."""
    places = [place for place, out in enumerate(outputs) if WIDGET_VIEW in out.get("data", {})]
    if places:
        stills = [outputs[place].data["text/plain"] for place in places]
        module = f"__import__('runpy').run_path({str(HERE / 'frames.py')!r})"
        drawn = execute(client, f"{module}['export']({str(frames)!r}, {stills!r})")
        sliders = [out.data["application/json"] for out in drawn if "data" in out]
        for place, slider, still in reversed([*zip(places, sliders, stills, strict=True)]):
            png = outputs[place + 1].data["image/png"]
            html = TEMPLATES.get_template("slider.html").render(slider, still=still, png=png)
            outputs[place : place + 2] = [new_output("display_data", {"text/html": html})]
    return outputs


def execute(client: NotebookClient, source: str) -> list:
    client.nb.cells = [new_code_cell(source)]
    outputs = client.execute_cell(client.nb.cells[0], 0).outputs
    return [out for out in outputs if out.get("name") != "stderr"]  # a warning holds a path


def run(path: Path, frames: Path, reword: list[list[str]]) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    encrypted = Config({"KernelManager": {"transport_encryption": "auto"}})
    client = NotebookClient(new_notebook(), kernel_name="python3", config=encrypted)
    with client.setup_kernel(cwd=str(path.parent)):
        for cell, after in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
            if cell.cell_type == "code":
                cell.outputs = []
                if re.search(r"^progress\(", cell.source, re.M):  # it would call every step done
                    tags(cell).append("notebook")
                elif "exercise" not in tags(cell):
                    cell.outputs = with_moving_sliders(client, execute(client, cell.source), frames)
                elif after and "solution" in tags(after):  # a workbook draws only once solved
                    execute(client, solved(cell.source, solution_in(after.source)))
            if "solution" in tags(cell):
                cell.source = cell.source.replace("<details>", '<details class="solution">')
            cell.source = reworded(cell.source, reword)
    notebook.metadata = METADATA  # with saved widgets, myst-nb would load another host's scripts
    return notebook


def reworded(text: str, rules: list[list[str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\^\^(\w)", lambda letter: letter[1].upper(), text)
