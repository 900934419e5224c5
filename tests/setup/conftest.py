import json
import os
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (result := condition()):
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.1)
        return result

    return wait


@pytest.fixture
def start():
    """Start a command as a terminal does: Ctrl+C reaches it and its children together."""
    if os.name == "nt":
        pytest.skip("sends POSIX signals")

    def stop(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def start_command(command, **options):
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            # A test run in the background would otherwise hand down "ignore Ctrl+C".
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            **options,
        )
        process.press_ctrl_c = lambda: os.killpg(process.pid, signal.SIGINT)
        cleanup.callback(stop, process)
        return process

    with ExitStack() as cleanup:
        yield start_command


@pytest.fixture
def start_lab(start, wait_for, tmp_path):
    """Run a command that opens JupyterLab, and note the page that it gives to the browser."""
    home, opened = tmp_path / "jupyter", tmp_path / "opened.html"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\ncp "/${{1#file:/}}" "{opened}"\n')
    browser.chmod(0o755)
    environment = {
        "BROWSER": str(browser),
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_RUNTIME_DIR": str(home),
        "JUPYTER_PORT": "0",
    }

    def start_and_wait(command, cwd):
        process = start(command, cwd=cwd, env=os.environ | environment)
        wait_for(lambda: process.poll() is not None or (opened.exists() and opened.read_bytes()))
        assert process.returncode is None
        info = json.loads(next(home.glob("jpserver-*.json")).read_bytes())

        def get(path, token=info["token"]):
            with build_opener(ProxyHandler({})).open(f"{info['url']}{path}?token={token}") as reply:
                return reply.read().decode()

        return SimpleNamespace(process=process, info=info, get=get, opened=opened.read_text())

    return start_and_wait
