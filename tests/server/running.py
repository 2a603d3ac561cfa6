"""A real `kdmt serve`, on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import requests

from tests.conftest import T5_SMALL

KDMT = Path(sys.executable).with_name("kdmt")
OWNER = {"Kdmt-Owner": "the first user's secret"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "KDMT_API_KEY"}


def until(condition, seconds=120):
    """The condition's first true value. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str
    key: str | None

    @classmethod
    def start(cls, folder, *options, key=None):
        log = folder / "log"
        command = [KDMT, "serve", "--model", T5_SMALL, "--port", "0", "--data-dir", folder / "data"]
        with log.open("w") as output:
            environment = ENVIRONMENT | ({"KDMT_API_KEY": key} if key else {})
            process = subprocess.Popen(
                [*command, *options], stdout=output, stderr=output, env=environment
            )

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"at (http://\S+)\n", log.read_text())

        return cls(process, log, until(address, 600)[1], key)

    def ask(self, method, path, **options):
        """A request with the server's key, unless `headers` are given."""
        options.setdefault("headers", {"Authorization": f"Bearer {self.key}"} if self.key else {})
        return requests.request(method, self.url + path, timeout=120, **options)

    def translate(self, text, target="de", **fields):
        reply = self.ask(
            "POST", "/api/translate", json={"texts": [text], "target": target} | fields
        )
        assert reply.status_code == 200, reply.text
        return reply.json()["translations"][0]

    def glossary(self, name, terms, target="de"):
        entries = [{"source": source, "target": [form]} for source, form in terms]
        dictionaries = [{"source": "en", "target": target, "entries": entries}]
        reply = self.ask(
            "POST", "/api/glossaries", json={"name": name, "dictionaries": dictionaries}
        )
        assert reply.status_code == 201, reply.text
        return reply.json()["id"]

    def upload(self, name, data, **fields):
        form = {"target": "de"} | fields
        return self.ask("POST", "/api/documents", files={"file": (name, data)}, data=form)

    def finished(self, document):
        def status():
            found = self.ask("GET", f"/api/documents/{document['id']}").json()
            return found["status"] in ("done", "error") and found

        return until(status)

    def job(self, name, data, wait=True, owner=OWNER, **fields):
        """The path of a new job, by default once it has ended."""
        form = {"source": "en", "target": "de"} | fields
        reply = self.ask(
            "POST", "/api/jobs", files={"file": (name, data)}, data=form, headers=owner
        )
        assert reply.status_code == 202, reply.text
        path = f"/api/jobs/{reply.json()['id']}"
        until(lambda: not wait or self.ask("GET", path).json()["status"] in ("done", "error"))
        return path

    def segments(self, job):
        return self.ask("GET", f"{job}/segments").json()["segments"]

    def correct(self, job, number, runs, **fields):
        path = f"{job}/segments/{self.segments(job)[number]['id']}"
        return self.ask("PUT", path, json={"runs": runs} | fields).json()

    def metric(self, name):
        return float(re.search(rf"(?m)^kdmt_{name} (.*)", self.ask("GET", "/metrics").text)[1])

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


def long_text(lines):
    return "".join(f"Open valve {n} and wait until the tank is empty.\n" for n in range(lines))
