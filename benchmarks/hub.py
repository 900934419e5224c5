"""A whole class on a real JupyterHub: everyone logs in, pulls the course and runs one lesson.

    python benchmarks/hub.py [--students 10] [--lesson 04]

It needs Linux, and the packages that docs/setup.md lists for it. The hub listens on 127.0.0.1, the
accounts exist in that hub alone, and the students pull the last commit of this repository.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import requests
import websocket
from jupyter_client.session import Session

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 600  # seconds
MB = 1e6


@dataclass
class Account:
    hub: str
    name: str
    token: str

    def call(self, method: str, path: str, **options: Any) -> requests.Response:
        headers = {"Authorization": f"token {self.token}"}
        url = f"http://{self.hub}/{path}"
        reply = requests.request(method, url, headers=headers, timeout=PATIENCE, **options)
        reply.raise_for_status()
        return reply


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def running_hub(folder: Path) -> Iterator[tuple[Account, psutil.Process]]:
    teacher = Account(free_address(), "teacher", secrets.token_hex())
    scopes = ["admin:users", "tokens"]
    settings = {
        "JupyterHub": {
            "bind_url": f"http://{teacher.hub}",
            "hub_bind_url": f"http://{free_address()}",
            "authenticator_class": "null",  # No login page: only this run's tokens get in.
            "spawner_class": "simple",
            "services": [{"name": teacher.name, "api_token": teacher.token}],
            "load_roles": [{"name": "teacher", "scopes": scopes, "services": [teacher.name]}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://{free_address()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder / "{username}")},
        "Spawner": {"ip": "127.0.0.1", "args": ["--allow-root"], "http_timeout": PATIENCE},
    }
    (folder / "hub.json").write_text(json.dumps(settings))
    with open(folder / "hub.log", "wb") as log:
        command = [sys.executable, "-m", "jupyterhub", "--config=hub.json"]
        hub = psutil.Popen(command, cwd=folder, stdout=log, stderr=subprocess.STDOUT)
    try:
        while b"JupyterHub is now running" not in (folder / "hub.log").read_bytes():
            if hub.poll() is not None:
                raise RuntimeError("The hub did not start.")
            time.sleep(0.2)
        yield teacher, hub
    except Exception:
        print((folder / "hub.log").read_text()[-4000:], file=sys.stderr)
        raise
    finally:
        if hub.poll() is None:
            hub.terminate()
            hub.wait()


def enrol(teacher: Account, name: str) -> Account:
    teacher.call("POST", f"hub/api/users/{name}")
    token = teacher.call("POST", f"hub/api/users/{name}/tokens").json()["token"]
    return Account(teacher.hub, name, token)


def start_server(student: Account) -> None:
    student.call("POST", f"hub/api/users/{student.name}/server")
    progress = student.call("GET", f"hub/api/users/{student.name}/server/progress").text
    if '"ready": true' not in progress:
        raise RuntimeError(f"{student.name}'s server did not start: {progress}")


def pull_course(student: Account) -> None:
    query = {"repo": ROOT.as_uri(), "targetpath": "course"}
    progress = student.call("GET", f"user/{student.name}/git-pull/api", params=query).text
    if '"phase": "finished"' not in progress:
        raise RuntimeError(f"{student.name} could not pull the course: {progress}")


def run_lesson(student: Account, lesson: str) -> None:
    """Start a kernel and run every cell of the student's own copy, as Run All does."""
    api, path = f"user/{student.name}/api", f"course/notebooks/{lesson}"
    cells = student.call("GET", f"{api}/contents/{path}").json()["content"]["cells"]
    opening = {"path": path, "type": "notebook", "kernel": {"name": "python3"}}
    kernel = student.call("POST", f"{api}/sessions", json=opening).json()["kernel"]["id"]
    url = f"ws://{student.hub}/{api}/kernels/{kernel}/channels"
    header = {"Authorization": f"token {student.token}"}
    session = Session()
    with closing(websocket.create_connection(url, PATIENCE, header=header)) as channel:
        for code in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
            request = session.msg("execute_request", {"code": code, "silent": False})
            channel.send(json.dumps(request | {"channel": "shell"}, default=str))
            while (reply := json.loads(channel.recv()))["msg_type"] != "execute_reply":
                pass
            if reply["content"]["status"] != "ok":
                raise RuntimeError(f"{student.name}'s cell failed:\n{code}\n{reply['content']}")


def memory(processes: list[psutil.Process], kind: str) -> float:
    """In MB. "rss" counts shared libraries in every process; "pss" shares them out."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += getattr(process.memory_full_info(), kind)
    return total / MB


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def cpu_seconds(hub: psutil.Process) -> float:
    """User and system time, with that of children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in family(hub))


def all_at_once(
    title: str, step: Callable[[Account], None], students: list[Account], hub: psutil.Process
) -> None:
    def seconds(student: Account) -> float:
        start = time.perf_counter()
        step(student)
        return time.perf_counter() - start

    work_before = cpu_seconds(hub)
    with ThreadPoolExecutor(len(students)) as pool:
        runs = [pool.submit(seconds, student) for student in students]
        peak = 0.0
        while wait(runs, timeout=1).not_done:
            peak = max(peak, memory(family(hub), "pss"))
    peak = max(peak, memory(family(hub), "pss"))
    times = [run.result() for run in runs]
    work = (cpu_seconds(hub) - work_before) / len(students)
    print(
        f"{title}: median {median(times):.1f} s, slowest {max(times):.1f} s, "
        f"{work:.1f} s of CPU each, "
        f"peak {peak:.0f} MB in all (PSS)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a class on a local JupyterHub.")
    parser.add_argument("--students", type=int, default=10)
    parser.add_argument("--lesson", default="04", help="the lesson's number")
    chosen = parser.parse_args()
    lessons = list((ROOT / "notebooks").glob(f"{chosen.lesson:0>2}_*.ipynb"))
    if not lessons or chosen.students < 1:
        parser.error("name a lesson in notebooks/, and at least one student")
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ["no_proxy"] = "127.0.0.1"
    needs = [find_spec("jupyterhub"), find_spec("nbgitpuller")]
    if not all([*needs, shutil.which("configurable-http-proxy")]):
        parser.error("install jupyterhub, nbgitpuller and configurable-http-proxy (docs/setup.md)")

    with TemporaryDirectory() as folder, running_hub(Path(folder)) as (teacher, hub):
        print(f"Students: {chosen.students}. Cores: {os.cpu_count()}. Lesson: {lessons[0].name}.")
        print(f"Load on this machine before the class: {psutil.getloadavg()[0]:.1f}")
        proxy = hub.children()
        print(f"Hub and proxy alone: {memory(family(hub), 'rss'):.0f} MB (RSS)")
        students = [enrol(teacher, f"student{number}") for number in range(chosen.students)]
        all_at_once("Start the server", start_server, students, hub)
        all_at_once("Pull the course", pull_course, students, hub)
        all_at_once("Run the lesson", lambda one: run_lesson(one, lessons[0].name), students, hub)

        servers = [process for process in hub.children() if process not in proxy]
        for kind in ["rss", "pss"]:
            whole = median(memory(family(server), kind) for server in servers)
            kernel = median(memory(server.children(), kind) for server in servers)
            print(f"Each student: {whole:.0f} MB, of it the kernel {kernel:.0f} ({kind.upper()})")


if __name__ == "__main__":
    main()
