"""The commands and programs in the manual, run as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from kdmt import TermGraph
from kdmt.corpus import read_pairs
from kdmt.model.checkpoint import find_checkpoint
from tests.conftest import T5_SMALL

ROOT = Path(__file__).parents[1]
JOB = ROOT / "examples" / "job"
PAGES = [ROOT / "README.md", ROOT / "knowledge/README.md", *sorted(ROOT.glob("docs/*.md"))]
# These need a cluster, a running server, or a model that is not at hand. Others test them.
ELSEWHERE = re.compile(
    r"ray\b|kdmt serve|--to zh|--from zh|--encoder|--teacher|--from-scratch|SmolLM"
)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.replace("\\\n", "").split("\n"))
    return [
        line for line in lines if line.startswith(("kdmt ", "echo ")) and not ELSEWHERE.search(line)
    ]


@pytest.fixture
def run(tmp_path):
    """Runs in a folder with the files that the manual names. t5-small stands in for t5-base."""
    find_checkpoint(T5_SMALL)
    (hub := tmp_path / "hub").mkdir()
    for size in ("small", "base"):
        (hub / f"models--google-t5--t5-{size}").symlink_to(
            Path(HF_HUB_CACHE, "models--google-t5--t5-small")
        )
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(JOB, tmp_path, dirs_exist_ok=True)
    for name in ("terms.csv", "terms.tbx", "base.tbx", "project.xlsx", "project.csv"):
        TermGraph.load(ROOT / "examples/glossary.csv").save(tmp_path / name)
    pairs = read_pairs([JOB / "memory.tmx"], "en", "de")[:5]
    for name, side in zip(("train.en", "train.de"), zip(*pairs, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(side), "utf-8")
    lines = (json.dumps({"source": one, "reference": other}) for one, other in pairs)
    (tmp_path / "test.jsonl").write_text("\n".join(lines))
    (tmp_path / "manual.xlf").write_text(
        '<xliff version="1.2"><file source-language="en" target-language="fr"><body>'
        '<trans-unit id="1"><source>Stop.</source><target>Arrêtez.</target></trans-unit>'
        "</body></file></xliff>",
        "utf-8",
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = os.environ | {"PATH": path, "HF_HUB_CACHE": str(hub)}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stderr}"

    return run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_a_page_runs_and_its_links_lead_somewhere(page, run):
    # The whole job is run once, below.
    for line in (line for line in commands(page) if line not in commands(JOB / "README.md")):
        run("bash", "-o", "pipefail", "-c", line)
    for program in blocks(page, "python"):
        if not ELSEWHERE.search(program):
            run(sys.executable, "-c", program)
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_whole_job(run, tmp_path):
    for line in commands(JOB / "README.md"):
        run("bash", "-c", line)
    record = json.loads((tmp_path / "my-model/kdmt.json").read_text("utf-8"))["training"]
    assert record["after"]["chrf"] > record["before"]["chrf"]
    with zipfile.ZipFile(tmp_path / "manual.de.docx") as package:
        text = package.read("word/document.xml").decode()
    assert "Den Akku vor dem ersten Gebrauch 4 Stunden laden." in text
    assert "Tropfkammer" in text
    assert "Charge the battery pack for 6 hours" in (tmp_path / "review.html").read_text("utf-8")
