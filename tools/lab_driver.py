"""Drive JupyterLab in Chromium, on a copy of the course, for the browser tests and benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, Playwright, ViewportSize, expect

ROOT = Path(__file__).resolve().parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9W]*.ipynb"))  # the workbooks too
SCREEN: ViewportSize = {"width": 1280, "height": 720}
ZOOMED: ViewportSize = {"width": 853, "height": 480}  # what is left of it at 150%
PATIENCE_SECONDS = 60  # spent only when something is wrong
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
SETTINGS: dict[str, dict] = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_chromium(playwright: Playwright) -> str | None:
    names = ["chromium", "chromium-browser", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def copy_course(folder: Path) -> Path:
    """Copy the course into `folder`, and return the folder of its lessons."""
    for name in ["helpers", "notebooks"]:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns(".*"))
    return folder / "notebooks"


class Notebook:
    """One open notebook. Cells are counted from 0, text cells too."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def wait_until_open(self) -> None:
        self.page.wait_for_selector(".jp-Notebook .jp-Cell")
        self.page.evaluate("jupyterapp.restored.then(() => {})")
        self.page.wait_for_function("jupyterapp.shell.currentWidget?.context?.isReady")

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            f"{SESSION}.session?.kernel?.connectionStatus == 'connected'", polling=100
        )
        self.ask("0")

    def command(self, name: str, **arguments: Any) -> None:
        """Do what a menu item does, and wait for it to finish."""
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
            [name, arguments],
        )

    def ask(self, expression: str) -> str:
        """The repr of a Python expression, from the kernel, once running cells have finished."""
        answer = self.page.evaluate(
            f"""async question => {{
                const request = {{code: "", silent: true, user_expressions: {{question}}}};
                const reply = await {SESSION}.session.kernel.requestExecute(request).done;
                return reply.content.user_expressions.question;
            }}""",
            expression,
        )
        if answer["status"] != "ok":
            raise RuntimeError(f"{answer['ename']}: {answer['evalue']}")
        return answer["data"]["text/plain"]

    def cells(self) -> list[dict[str, Any]]:
        """The cells as they would be saved now."""
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")

    def tagged(self, tag: str) -> list[int]:
        return [i for i, cell in enumerate(self.cells()) if tag in cell["metadata"].get("tags", [])]

    def with_sliders(self) -> list[int]:
        """The cells that show a slider now. A workbook shows none until it is solved."""
        outputs = [json.dumps(cell.get("outputs")) for cell in self.cells()]
        return [i for i, output in enumerate(outputs) if "jupyter.widget-view" in output]

    def cell(self, index: int) -> Locator:
        """Scroll to a cell: JupyterLab draws only those near the screen."""
        self.page.evaluate(f"index => {NOTEBOOK}.scrollToItem(index, 'start')", index)
        cell = self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')
        cell.wait_for()
        return cell

    def select(self, index: int) -> None:
        self.page.evaluate(f"index => {{ {NOTEBOOK}.activeCellIndex = index }}", index)

    def run(self, index: int) -> None:
        self.wait_for_kernel()
        self.select(index)
        self.command("notebook:run-cell")

    def start(self, index: int) -> None:
        """Run a cell without waiting for its end."""
        self.select(index)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def run_all(self) -> None:
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")

    def restart_kernel(self) -> None:
        self.page.evaluate(f"{SESSION}.restartKernel()")
        self.wait_for_kernel()

    def stop_kernel(self) -> None:
        self.page.evaluate(f"{SESSION}.shutdown()")

    def zoom_in(self) -> None:
        """Leave the room of a 150% zoom, with the file list closed."""
        self.page.set_viewport_size(ZOOMED)
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_open()

    def slider(self, index: int) -> "LiveSlider":
        return LiveSlider(self.cell(index))


class LiveSlider:
    """The running widget in a cell's output: its handles and its picture."""

    def __init__(self, cell: Locator) -> None:
        self.page = cell.page
        self.box = cell.locator(".widget-vbox").first
        self.handles = self.box.locator(".noUi-handle")
        self.picture = self.box.locator("img")
        self.picture.wait_for()
        self.centre()

    def centre(self) -> None:
        self.box.evaluate("box => box.scrollIntoView({block: 'center'})")

    def pixels(self) -> str | None:
        return self.picture.get_attribute("src")

    def grab(self, control: int) -> None:
        """Press on a handle. Just after a scroll, JupyterLab may shift the cell under the mouse."""
        handle = self.handles.nth(control)
        for _ in range(5):
            handle.hover()
            self.page.mouse.down()
            if handle.evaluate("handle => handle.matches('.noUi-active')"):
                return
            self.page.mouse.up()
        raise RuntimeError("The handle does not answer to the mouse.")

    def drag(self, control: int, *shares: float, steps: int = 1) -> None:
        """Drag a handle with the mouse through these places: 0 is the left end, 1 the right."""
        self.grab(control)
        track = self.box.locator(".noUi-base").nth(control)
        for share in shares:
            at = track.evaluate("track => track.getBoundingClientRect().toJSON()")
            self.page.mouse.move(at["x"] + share * at["width"], at["y"], steps=steps)
        self.page.mouse.up()


@dataclass
class Lab:
    """A running JupyterLab, and a browser to look at it with."""

    browser: Browser
    folder: Path
    settings: Path
    url: str
    token: str

    def write(self, sources: Sequence[str]) -> str:
        """Save these code cells as a notebook beside the lessons, and return its name."""
        cells = ["import sys\nsys.path.insert(0, '..')\n" + sources[0], *sources[1:]]
        return self.save(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]))

    def save(self, notebook: nbformat.NotebookNode) -> str:
        name = f"scratch_{secrets.token_hex(4)}.ipynb"
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, name: str, **kernel_settings: str) -> Iterator[Notebook]:
        all_settings = SETTINGS | {"apputils-extension/kernels-settings": kernel_settings}
        for plugin, settings in all_settings.items():
            file = self.settings / f"@jupyterlab/{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        with self.browser.new_context(viewport=SCREEN) as context:
            context.set_default_timeout(PATIENCE_SECONDS * 1000)
            notebook = Notebook(context.new_page())
            notebook.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
            workspace = secrets.token_hex(4)  # or the last notebook would open again
            notebook.page.goto(
                f"{self.url}lab/workspaces/{workspace}/tree/notebooks/{name}?token={self.token}"
            )
            notebook.wait_until_open()
            try:
                yield notebook
            finally:
                notebook.stop_kernel()


@contextmanager
def running_lab(browser: Browser, scratch: Path) -> Iterator[Lab]:
    """JupyterLab on a copy of the course, with its settings and files all inside `scratch`."""
    folder, token = copy_course(scratch / "course"), secrets.token_hex()
    places = {
        name: str(scratch / name.lower())
        for name in [
            *["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"],
            *["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"],
        ]
    }
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]  # should it be taken meanwhile, JupyterLab picks another
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        *["--expose-app-in-browser", "--LabApp.news_url=", "--LabApp.extension_manager=readonly"],
    ]
    log = scratch / "jupyterlab.log"
    with log.open("w") as messages:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder.parent,
            env=os.environ | places | {"JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=messages,
            stderr=messages,
        )
    try:
        url = address_of(server, Path(places["JUPYTER_RUNTIME_DIR"]), log)
        yield Lab(browser, folder, Path(places["JUPYTERLAB_SETTINGS_DIR"]), url, token)
    finally:
        server.terminate()
        server.wait()


def address_of(server: subprocess.Popen, runtime: Path, log: Path) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError, ConnectionError):  # half written; not listening yet
                about = json.loads(file.read_text())
                socket.create_connection(("127.0.0.1", about["port"])).close()
                return about["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
