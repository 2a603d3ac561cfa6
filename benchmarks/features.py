"""Time each feature through each interface, on a small input and on ten times as much.

    python benchmarks/features.py --data DIR [--only NAME]... [--scale X]

DIR holds domains/medical.en-fr/train.{en,fr} and orphanet/orphanet_concepts.tsv. A growth well
above ten is a feature that grows faster than its job. Python's garbage collector, which a small
input never sets off in full, can alone make it 15.

A CLI row is a new process, so it includes start-up. Python and HTTP rows have the model loaded, and
run once before they are timed. Each run draws its own input, and builds its own term and memory
indexes. Rows with "no model" echo the source, so that the model's time cannot hide their growth.
"""

import argparse
import csv
import gc
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from samples import FORMATS, write_pairs, write_sample
from server import serving

from kdmt import KdmtError, TermGraph, Translator
from kdmt.corpus import read_pairs
from kdmt.evaluate import read_test_set, score
from kdmt.files import cache_dir
from kdmt.knowledge.extraction.extract import extract_terms
from kdmt.memory import Memory
from kdmt.report import write_report
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import translate_files
from kdmt.text.spans import Span
from kdmt.translator import Segment
from kdmt.translator.checking import check_file
from kdmt.translator.files import translate_file

GLOSSARY = "medical"
# The small inputs.
SENTENCES, PAIRS, CONCEPTS = 20, 300, 650
PAIRS_A_SENTENCE = PAIRS // SENTENCES  # of a memory, for each sentence translated with it
TEXTS_A_REQUEST = 50  # the most that DeepL's own API takes
POLL_SECONDS = 0.02
# What is left is the work before and after the steps: reading, cleaning, scoring and saving.
LEAST_TRAINING = {"max_steps": 1, "batch_tokens": 128, "dev_size": 4}


@dataclass(frozen=True, slots=True)
class Row:
    feature: str
    interface: str
    size: int
    unit: str
    prepare: Callable[["Bench", int], Callable[[], object]]  # makes an input; its result is timed


class Bench:
    """The data and the three interfaces. A server is started when a row first needs it."""

    def __init__(self, data, model, stack):
        self.data, self.model, self._stack = data, model, stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._chance = random.Random(0)
        self.translator = Translator.load(model, target="fr", glossary=GLOSSARY)
        self.translator.translate("Close the valve.")  # a first run fills the cache
        # The user's cache lends its weights and kernels, and gets nothing made from our inputs.
        theirs = cache_dir().resolve()
        for name in ("kernels", "lexicons"):
            (theirs / name).mkdir(exist_ok=True)
            (self._folder / name).symlink_to(theirs / name)
        (self._folder / "models").mkdir()
        for path in theirs.glob("models/*.int8"):
            (self._folder / "models" / path.name).symlink_to(path)
        os.environ["KDMT_CACHE"] = str(self._folder)

    @cached_property
    def corpus(self):
        files = [self.data / f"domains/medical.en-fr/train.{side}" for side in ("en", "fr")]
        return dict(read_pairs(files, "en", "fr"))

    @cached_property
    def _sentences(self):
        """Of middling length, so that ten times as many is ten times the work."""
        return [text for text in self.corpus if re.fullmatch(r"[A-Z][^.]{30,150}\.", text)]

    @cached_property
    def _concepts(self):
        with (self.data / "orphanet/orphanet_concepts.tsv").open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return list({row["en"]: row["fr"] for row in rows if row["en"] and row["fr"]}.items())

    def pairs(self, count):
        return self._sample(list(self.corpus.items()), count)

    def concepts(self, count):
        return self._sample(self._concepts, count)

    def sentences(self, count):
        return self._sample(self._sentences, count)

    def many_sentences(self, count):
        """More than the corpus has. Numbered, since a repeated sentence is translated once."""
        chosen = self._chance.choices(self._sentences, k=count)
        return [f"{text[:-1]} ({number})." for number, text in enumerate(chosen)]

    def _sample(self, items, count):
        if count > len(items):
            raise SystemExit(f"{self.data} has {len(items)} of the {count} needed; lower --scale")
        return self._chance.sample(items, count)

    def path(self, name):
        return Path(tempfile.mkdtemp(dir=self._folder), name)

    def file(self, kind, count, many=False):
        sentences = self.many_sentences(count) if many else self.sentences(count)
        return write_sample(self.path(f"in.{kind}"), sentences)

    def table(self, pairs):
        return write_pairs(self.path("pairs.csv"), pairs)

    @property
    def options(self):
        return ["--to", "fr", "--model", self.model, "--glossary", GLOSSARY]

    @cached_property
    def server(self):
        return self.serve()

    def serve(self, *options):
        return Client(self._stack.enter_context(serving(self.model, GLOSSARY, *options))[1])


class Client:
    def __init__(self, address):
        self._address, self._opener = address, build_opener(ProxyHandler({}))

    def send(self, path, body=None, kind="application/json"):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = Request(f"http://{self._address}{path}", data, {"Content-Type": kind})
        try:
            with self._opener.open(request) as reply:
                return reply.read()
        except HTTPError as error:
            raise RuntimeError(f"{error.code} {error.read().decode()}") from None

    def ask(self, *request):
        return json.loads(self.send(*request))

    def upload(self, path, file, **fields):
        part = "--edge\r\nContent-Disposition: form-data; name={}\r\n\r\n"
        head = "".join(f"{part.format(name)}{value}\r\n" for name, value in fields.items())
        head += part.format(f"file; filename={file.name}")
        body = head.encode() + file.read_bytes() + b"\r\n--edge--\r\n"
        return self.ask(path, body, "multipart/form-data; boundary=edge")

    def wait(self, *request):
        while (status := self.ask(*request))["status"] != "done":
            if status["status"] == "error":
                raise RuntimeError(status.get("error") or status["error_message"])
            time.sleep(POLL_SECONDS)

    def document(self, file, wanted="result"):
        path = f"/api/documents/{self.upload('/api/documents', file, target='fr')['id']}"
        self.wait(path)
        return self.send(f"{path}/{wanted}")

    def glossary(self, pairs):
        entries = [{"source": source, "target": [target]} for source, target in pairs]
        dictionary = {"source": "en", "target": "fr", "entries": entries}
        return self.ask("/api/glossaries", {"name": "terms", "dictionaries": [dictionary]})["id"]

    def translate(self, texts, **more):
        return self.ask("/api/translate", {"texts": texts, "source": "en", "target": "fr"} | more)


def command(*arguments, stdin=b""):
    def run():
        program = Path(sys.executable).with_name("kdmt")
        done = subprocess.run([program, *arguments], input=stdin, capture_output=True)
        if done.returncode:
            raise RuntimeError(done.stderr.decode().strip().rpartition("\n")[2])

    return run


def echo(orders):
    for index, order in enumerate(orders):
        whole = Span(0, len(order.source.text))
        yield index, (order.source.text, Segment(whole, whole, 1.0))


def import_cli(bench, count):
    return command("terms", "import", bench.table(bench.concepts(count)), "-o", bench.path("t.tbx"))


def import_python(bench, count):
    table = bench.table(bench.concepts(count))
    return lambda: TermGraph.load(table).save(bench.path("t.tbx"))


def import_http(bench, count):
    return partial(bench.server.glossary, bench.concepts(count))


def lookup_cli(bench, count):
    concepts = bench.concepts(count)
    return command("terms", "show", concepts[0][0], bench.table(concepts))


def lookup_python(bench, count):
    """Each term of a base is looked for, in a sentence of its own."""
    concepts = bench.concepts(count)
    glossary = TermGraph.load(bench.table(concepts)).glossary("en", "fr")
    return partial(glossary.match, [f"Patients with {term} were seen." for term, _ in concepts])


def lookup_http(bench, count):
    """The first use of a stored glossary, for one sentence."""
    concepts = bench.concepts(count)
    stored, term = bench.server.glossary(concepts), min((term for term, _ in concepts), key=len)
    return partial(bench.server.translate, [f"He has {term}."], glossaries=[stored])


def mining_cli(bench, count):
    return command("terms", "extract", bench.table(bench.pairs(count)), "--to", "fr")


def mining_python(bench, count):
    table = bench.table(bench.pairs(count))
    return lambda: extract_terms(read_pairs([table], "en", "fr"), "en", "fr")


def memory_alone(bench, count):
    """Index the pairs, and look up as many sentences."""
    table, sentences = bench.table(bench.pairs(count)), bench.many_sentences(count)
    return lambda: list(map(Memory.load(table, source="en", target="fr").find, sentences))


def _memory(bench, count):
    return bench.table(bench.pairs(count * PAIRS_A_SENTENCE))


def memory_cli(bench, count):
    files = [bench.file("txt", count), "--memory", _memory(bench, count)]
    return command("translate", *files, *bench.options)


def memory_python(bench, count):
    table, sentences, base = _memory(bench, count), bench.sentences(count), bench.translator

    def run():
        memory = Memory.load(table, source="en", target="fr")
        return Translator(base.model, base.glossary, memory=memory).translate(sentences)

    return run


def memory_http(bench, count):
    """The server reads its memory as it starts, which is not timed."""
    server = bench.serve("--memory", _memory(bench, count))
    server.translate(bench.sentences(2))
    return partial(server.translate, bench.sentences(count))


def pipe_cli(bench, count):
    return command("translate", *bench.options, stdin=bench.file("txt", count).read_bytes())


def format_cli(kind, bench, count):
    file = bench.file(kind, count)
    return command("translate", file, "-o", file.with_stem("out"), *bench.options)


def format_python(kind, bench, count, runner=None):
    file, translator = bench.file(kind, count, bool(runner)), bench.translator.using(runner=runner)

    def run():
        if (found := len(translate_file(translator, file, file.with_stem("out")))) != count:
            raise RuntimeError(f"{found} texts were found, of {count}")

    return run


def format_http(kind, bench, count):
    return partial(bench.server.document, bench.file(kind, count))


def report_cli(bench, count):
    files = [bench.file("txt", count), "--report", bench.path("report.html")]
    return command("translate", *files, *bench.options)


def report_python(bench, count, runner=None):
    file, translator = bench.file("txt", count, bool(runner)), bench.translator.using(runner=runner)

    def run():
        [passages] = translate_files(translator, [read_file(file, "en", "fr")], align=True)
        write_report(bench.path("report.html"), passages, "en", "fr", bench.model)

    return run


def report_http(bench, count):
    return partial(bench.server.document, bench.file("txt", count), "report")


def check_cli(bench, count):
    return command("check", bench.table(bench.pairs(count)), "--to", "fr", "--glossary", GLOSSARY)


def check_python(bench, count):
    return partial(check_file, bench.table(bench.pairs(count)), target="fr", glossary=GLOSSARY)


def _test_set(bench, count):
    return bench.table((text, bench.corpus[text]) for text in bench.sentences(count))


def evaluate_cli(bench, count):
    return command("evaluate", _test_set(bench, count), *bench.options)


def evaluate_python(bench, count):
    table, translator = _test_set(bench, count), bench.translator

    def run():
        test = read_test_set([table], "en", "fr")
        return score(test, [t.text for t in translator.translate(test.texts)], translator.glossary)

    return run


def _in_requests(bench, count, path, fields):
    texts = bench.sentences(count)
    batches = [texts[at : at + TEXTS_A_REQUEST] for at in range(0, count, TEXTS_A_REQUEST)]
    server = bench.server
    return lambda: [server.ask(path, fields(batch)) for batch in batches]


def own_text(bench, count):
    return _in_requests(bench, count, "/api/translate", lambda x: {"texts": x, "target": "fr"})


def deepl_text(bench, count):
    return _in_requests(bench, count, "/v2/translate", lambda x: {"text": x, "target_lang": "FR"})


def libre_text(bench, count):
    pair = {"source": "en", "target": "fr"}
    return _in_requests(bench, count, "/translate", lambda texts: pair | {"q": texts})


def deepl_document(bench, count):
    file, server = bench.file("docx", count), bench.server

    def run():
        job = server.upload("/v2/document", file, target_lang="FR")
        path, key = f"/v2/document/{job['document_id']}", {"document_key": job["document_key"]}
        server.wait(path, key)
        return server.send(f"{path}/result", key)

    return run


def libre_document(bench, count):
    file, server = bench.file("docx", count), bench.server

    def run():
        reply = server.upload("/translate_file", file, source="en", target="fr")
        return server.send(urlsplit(reply["translatedFileUrl"]).path)

    return run


def opus_cat(bench, count):
    """As its plugins do: announce the segments, then ask for them one by one."""
    texts, server = bench.sentences(count), bench.server
    pair = urlencode({"srcLangCode": "en", "trgLangCode": "fr"})

    def run():
        server.send(f"/mtrestservice/preorderbatch?{pair}", texts)
        for text in texts:
            server.ask(f"/mtrestservice/translatejson?{pair}&{urlencode({'input': text})}")

    return run


def training_cli(bench, count):
    files = ["--data", bench.table(bench.pairs(count)), "-o", bench.path("model")]
    limits = [f"--{name.replace('_', '-')}={value}" for name, value in LEAST_TRAINING.items()]
    return command("train", *files, *bench.options, *limits)


def training_python(bench, count):
    from kdmt.training import train

    files = bench.table(bench.pairs(count)), bench.path("model")
    options = {"model": bench.model, "glossary": GLOSSARY, **LEAST_TRAINING}
    return partial(train, *files, target="fr", **options)


def rows():
    def feature(name, size, unit, **interfaces):
        return [Row(name, interface, size, unit, one) for interface, one in interfaces.items()]

    def translating(name, **interfaces):
        return feature(name, SENTENCES, "sentences", **interfaces)

    def echoing(name, prepare):
        return feature(
            f"{name}, no model", PAIRS, "sentences", Python=partial(prepare, runner=echo)
        )

    yield from feature(
        "term import", CONCEPTS, "concepts", CLI=import_cli, Python=import_python, HTTP=import_http
    )
    yield from feature(
        "term lookup", CONCEPTS, "concepts", CLI=lookup_cli, Python=lookup_python, HTTP=lookup_http
    )
    yield from feature("term mining", PAIRS, "pairs", CLI=mining_cli, Python=mining_python)
    yield from translating("memory", CLI=memory_cli, Python=memory_python, HTTP=memory_http)
    yield from feature("memory, no model", PAIRS, "pairs", Python=memory_alone)
    yield from translating("standard input", CLI=pipe_cli)
    for kind in FORMATS:
        cli, python, http = (partial(one, kind) for one in (format_cli, format_python, format_http))
        yield from translating(f"format {kind}", CLI=cli, Python=python, HTTP=http)
        yield from echoing(f"format {kind}", python)
    yield from translating("report", CLI=report_cli, Python=report_python, HTTP=report_http)
    yield from echoing("report", report_python)
    yield from feature("check", PAIRS, "pairs", CLI=check_cli, Python=check_python)
    yield from translating("evaluate", CLI=evaluate_cli, Python=evaluate_python)
    yield from translating("protocol kdmt", HTTP=own_text)
    yield from translating("protocol DeepL", HTTP=deepl_text)
    yield from translating("protocol DeepL, a document", HTTP=deepl_document)
    yield from translating("protocol LibreTranslate", HTTP=libre_text)
    yield from translating("protocol LibreTranslate, a document", HTTP=libre_document)
    yield from translating("protocol OPUS-CAT", HTTP=opus_cat)
    # Last, since torch's threads would stay in this process.
    yield from feature(
        "training start-up", PAIRS, "pairs", CLI=training_cli, Python=training_python
    )


def timed(row, bench, size):
    """The seconds for the small input and for the large."""
    seconds = []
    for count in [size] * (row.interface != "CLI") + [size, 10 * size]:
        run = row.prepare(bench, count)
        gc.collect()  # so that this run does not pay for what earlier ones left
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return seconds[-2:]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument(
        "--only",
        action="append",
        metavar="NAME",
        help='rows that have all its words, such as "docx", "HTTP" or "term CLI"; may be repeated',
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of each input")
    options = parser.parse_args()

    def words(text):
        return set(re.findall(r"\w+", text.lower()))

    wanted = list(map(words, options.only or [""]))
    chosen = [r for r in rows() if any(w <= words(f"{r.feature} {r.interface}") for w in wanted)]
    if not chosen:
        names = "; ".join(dict.fromkeys(row.feature for row in rows()))
        parser.error(f"no row has that name; there are: {names}")

    print("| Feature | Interface | Small input | Seconds | Seconds at ten times | Growth |")
    print("|---|---|---|---|---|---|", flush=True)
    failed = False
    with ExitStack() as stack:
        bench = Bench(options.data, options.model, stack)
        for row in chosen:
            size = max(1, round(row.size * options.scale))
            try:
                small, large = timed(row, bench, size)
                cells = f"{small:.3f} | {large:.3f} | {large / small:.1f}×"
            except (RuntimeError, KdmtError) as error:  # the other rows are still worth having
                cells, failed = f"failed: {error} | |", True
            print(f"| {row.feature} | {row.interface} | {size} {row.unit} | {cells} |", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
