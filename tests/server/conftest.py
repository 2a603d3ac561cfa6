from pathlib import Path

import pytest

from tests.server.running import Server

GLOSSARY = Path(__file__).parents[2] / "examples/glossary.csv"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Two pairs, no key, the example glossary, and a memory for one of the pairs."""
    folder = tmp_path_factory.mktemp("server")
    (folder / "memory.csv").write_text("en,de\nKeep the lid shut.,Deckel zulassen.\n")
    options = ("--to", "de", "--to", "fr", "--glossary", GLOSSARY, "--threads", "2")
    running = Server.start(folder, *options, "--memory", folder / "memory.csv")
    yield running
    assert running.stop() == 0
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def guarded(tmp_path_factory):
    """With a key, and limits that are soon reached."""
    options = "--to de --threads 1 --n-best 2 --max-requests 1 --max-text-kb 64 --max-file-mb 1"
    running = Server.start(tmp_path_factory.mktemp("guarded"), *options.split(), key="s3cret")
    yield running
    assert running.stop() == 0
    assert "Traceback" not in running.log.read_text()
