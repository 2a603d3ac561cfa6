import cProfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from kdmt import Translator
from kdmt.knowledge import Glossary, TermGraph
from kdmt.model import load_model
from kdmt.translator import Settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

T5_SMALL = "google-t5/t5-small"
SHARED = Path(__file__).parents[2] / "shared"


def calls(function, *args):
    """How many calls a function makes. Unlike its time, that is the same on any machine."""
    profile = cProfile.Profile()
    profile.runcall(function, *args)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.fixture(scope="session")
def translator():
    """Makes translators on the real t5-small. A glossary is a list of pairs, or a graph."""
    model = cache(lambda target: load_model(T5_SMALL, "en", target))

    def make(target, glossary=(), **options):
        if glossary and not isinstance(glossary, TermGraph):
            glossary = TermGraph.from_pairs(glossary, "en", target)
        terms = glossary.glossary("en", target) if glossary else Glossary.empty("en", target)
        return Translator(model(target), terms, Settings(**options))

    return make


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def launched_browser(request, tmp_path_factory):
    from tests.browser import launched

    with launched(request.param, tmp_path_factory.mktemp("downloads")) as browser:
        yield browser


@pytest.fixture
def browser(launched_browser):
    """At a phone's width, with nothing stored. A script's fault or a wide page fails the test."""
    launched_browser.resize(360)
    yield launched_browser
    launched_browser.leave()
