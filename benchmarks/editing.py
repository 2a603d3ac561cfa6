"""How soon an edit is stored and verified, in a long document on the page of `kdmt serve`.

    python benchmarks/editing.py --data DIR [--segments N] [--browser chromium|firefox]

DIR holds terms/tico.en-fr.jsonl and glossaries/tico-wmt21.en-fr.csv. The document repeats 250 of
those texts, so that it is soon translated; no edit gains from that. `--browser` needs the
development set, and also times the way from a keystroke to the drawn findings.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np
import requests
from server import serving

from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences

DISTINCT, EDITS = 250, 300
OWNER = {"Kdmt-Owner": "the benchmark's own secret"}
# Adds a figure to a translation, and waits for the frame that shows the finding about it.
TIMED_EDIT = """const [number, done] = arguments;
const row = document.querySelectorAll("article")[number], field = row.querySelector("textarea");
field.focus();
field.setSelectionRange(field.value.length, field.value.length);
let started;
new MutationObserver(() => {
  if (!row.querySelector(".findings").textContent.includes("97531")) return;
  requestAnimationFrame(() => done(performance.now() - started));
}).observe(row, { childList: true, subtree: true });
setTimeout(() => {
  started = performance.now();
  document.execCommand("insertText", false, " 97531");
}, 400);"""


def document(path, size):
    """A page with that many sentences, each with a word in bold."""
    texts = [json.loads(line)["source"] for line in path.read_text("utf-8").splitlines()]
    single = [t for t in texts if len(split_sentences(t, get_language("en"))) == 1]
    chosen = (t.replace("&", "&amp;").replace("<", "&lt;") for t in single[:DISTINCT])
    lines = (f"<p><b>{text.replace(' ', '</b> ', 1)}</p>" for text in cycle(chosen) if " " in text)
    return "\n".join(next(lines) for _ in range(size))


def timed(action, *values, **options):
    started = time.perf_counter()
    reply = action(*values, **options)
    reply.raise_for_status()
    return reply, 1000 * (time.perf_counter() - started)


def show(name, times):
    median, slow = np.percentile(times, [50, 99])
    print(
        f"{name}: median {median:.0f} ms, 99th percentile {slow:.0f} ms, most {max(times):.0f} ms"
    )


def in_browser(name, url):
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.browser import launched

    with tempfile.TemporaryDirectory() as folder, launched(name, Path(folder)) as browser:
        browser.resize(1280)
        browser.open(url)
        browser.find("article")
        show(name, [browser.driver.execute_async_script(TIMED_EDIT, n) for n in range(60)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--segments", type=int, default=5000)
    parser.add_argument("--browser", choices=["chromium", "firefox"])
    options = parser.parse_args()
    page = document(options.data / "terms/tico.en-fr.jsonl", options.segments)
    glossary = options.data / "glossaries/tico-wmt21.en-fr.csv"
    with (
        serving(options.model, glossary, "--threads", "1") as (_, host),
        requests.Session() as http,
    ):
        form = {"data": {"source": "en", "target": "fr"}, "files": {"file": ("a.html", page)}}
        job = timed(http.post, f"http://{host}/api/jobs", headers=OWNER, **form)[0].json()["id"]
        url = f"http://{host}/api/jobs/{job}"
        while http.get(url).json()["status"] in ("queued", "translating"):
            time.sleep(0.5)
        reply, opening = timed(http.get, f"{url}/segments")
        segments = reply.json()["segments"]
        print(f"{len(segments):,} segments, fetched in {opening:.0f} ms")
        times = []
        for segment in random.Random(0).sample(segments, min(EDITS, len(segments))):
            runs = segment.get("target_runs", [segment["translation"]])
            body = {"runs": [*runs, " 13579"], "confirmed": True}
            times.append(timed(http.put, f"{url}/segments/{segment['id']}", json=body)[1])
        show("an edit, stored and verified", times)
        print(f"the document: {timed(http.get, f'{url}/file')[1]:.0f} ms")
        empty = {"name": "new", "dictionaries": []}
        made = timed(http.post, f"http://{host}/api/glossaries", json=empty)[0].json()
        term = {"glossary": made["id"], "term": "cough", "translation": "toux"}
        timed(http.post, f"{url}/terms", json=term)
        print(f"all verified with a new term: {timed(http.get, f'{url}/segments')[1]:.0f} ms")
        if options.browser:
            in_browser(options.browser, f"http://{host}/#{job}")


if __name__ == "__main__":
    main()
