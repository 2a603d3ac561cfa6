"""Time each feature through each interface, on a small input and on ten times as much.

    python benchmarks/features.py --data DIR [--only NAME]... [--scale X]

DIR holds domains/medical.en-fr/train.{en,fr} and orphanet/orphanet_concepts.tsv. A growth well
above ten is a feature that grows faster than its job. Python's garbage collector, which a small
input never sets off in full, can alone make it 15.

A CLI row is a new process, so it includes start-up. Python and HTTP rows have the model loaded, and
run once before they are timed. Each run draws its own input, and builds its own term and memory
indexes. Rows with "no model" echo the source, so that the model's time cannot hide their growth.
"""

from functools import partial
from urllib.parse import urlencode, urlsplit

from harness import GLOSSARY, Row, command, main
from samples import FORMATS

from kdmt import TermGraph, Translator
from kdmt.corpus import read_pairs
from kdmt.evaluate import read_test_set, score
from kdmt.knowledge.extraction.extract import extract_terms
from kdmt.memory import Memory
from kdmt.report import write_report
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import translate_files
from kdmt.text.spans import Span
from kdmt.translator import Segment
from kdmt.translator.checking import check_file
from kdmt.translator.files import translate_file

# The small inputs.
SENTENCES, PAIRS, CONCEPTS = 20, 300, 650
PAIRS_A_SENTENCE = PAIRS // SENTENCES  # of a memory, for each sentence translated with it
TEXTS_A_REQUEST = 50  # the most that DeepL's own API takes
# What is left is the work before and after the steps: reading, cleaning, scoring and saving.
LEAST_TRAINING = {"max_steps": 1, "batch_tokens": 128, "dev_size": 4}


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


if __name__ == "__main__":
    main(list(rows()), __doc__.splitlines()[0])
