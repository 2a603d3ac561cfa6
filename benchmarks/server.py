"""`kdmt serve` on loopback beside an offline batch: throughput, latency and memory.

    python benchmarks/server.py --data DIR [--sentences N] [--requests N]

DIR holds terms/tico.en-fr.jsonl and glossaries/tico-wmt21.en-fr.csv. The clients run on the same
cores as the server, so their work counts against it. Loading is not timed.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
from rapidfuzz import fuzz, process

from kdmt import Translator
from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences

CLIENTS = 32


@contextmanager
def serving(model, glossary, *options):
    """The server's process and its address."""
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("kdmt"), "serve", "--to", "fr", "--port", "0"]
        command += ["--model", model, "--glossary", glossary, "--data-dir", folder, *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                for line in server.stderr:
                    if address := re.search(r"at http://(\S+)", line):
                        yield psutil.Process(server.pid), address[1]
                        return
                    print(line, end="", file=sys.stderr)
                raise SystemExit("the server did not start")
            finally:
                server.terminate()


def ask(connection, method, path, body=None, kind="application/json"):
    connection.request(method, path, body, {"Content-Type": kind})
    reply = connection.getresponse()
    data = reply.read()
    if reply.status >= 300:
        raise SystemExit(f"{method} {path}: {reply.status} {data.decode()}")
    return json.loads(data) if data else None


def send_all(address, sentences, clients):
    """Each sentence in a request of its own: the replies, each one's seconds, and all seconds."""
    replies, seconds = [None] * len(sentences), [None] * len(sentences)
    left = iter(enumerate(sentences))

    def client(_):
        with closing(http.client.HTTPConnection(address)) as connection:
            for index, sentence in left:
                start = time.perf_counter()
                body = json.dumps({"text": [sentence], "source_lang": "EN", "target_lang": "FR"})
                [only] = ask(connection, "POST", "/v2/translate", body)["translations"]
                replies[index], seconds[index] = only["text"], time.perf_counter() - start

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(client, range(clients)))
    return replies, seconds, time.perf_counter() - start


@contextmanager
def long_document(address, sentences):
    """Keeps the server busy with a document that it will not finish."""
    lines = (f"{sentence} ({copy})\n" for copy in range(10) for sentence in sentences)
    part = "--edge\r\nContent-Disposition: form-data; name={}\r\n\r\n{}\r\n"
    body = part.format("target", "fr") + part.format("file; filename=long.txt", "".join(lines))
    form = (f"{body}--edge--\r\n".encode(), "multipart/form-data; boundary=edge")
    with closing(http.client.HTTPConnection(address)) as connection:
        path = f"/api/documents/{ask(connection, 'POST', '/api/documents', *form)['id']}"
        while not (status := ask(connection, "GET", path))["progress"]:
            if status["error"]:
                raise SystemExit(status["error"])
            time.sleep(0.1)
        connection.close()  # it would be idle for longer than the server keeps it
        yield
        ask(connection, "DELETE", path)


def row(name, replies, seconds, total, expected, offline):
    """A reply belongs to its request if no offline translation is more like it than its own."""
    pairs = list(zip(replies, expected, strict=False))
    for reply, own in pairs:
        if reply != own and process.extractOne(reply, expected, scorer=fuzz.ratio)[0] != own:
            raise SystemExit(f"{name}: a reply does not match its request: {reply!r}")
    rate, same = len(replies) / total, sum(reply == own for reply, own in pairs)
    median, worst = np.percentile(seconds, [50, 99]) * 1000
    cells = f"{rate:.1f} | {rate / offline:.0%} | {median:.0f} | {worst:.0f}"
    print(f"| {name} | {cells} | {same} of {len(replies)} |", flush=True)


def megabytes(server):
    """Of the server and its workers, with the pages that they share counted once."""
    return sum(one.memory_full_info().pss for one in (server, *server.children())) / 2**20


def memory(server, address, sentences, requests):
    """No two requests are equal, so that anything kept for each text would show."""
    short = sorted(sentences, key=len)[: max(len(sentences) // 3, 1)]
    print(f"\n| Requests | MB |\n|---|---|\n| 0 | {megabytes(server):.0f} |")
    for numbers in np.array_split(range(100, 100 + requests), 10):
        texts = [f"Case {number}: {short[number % len(short)]}" for number in numbers]
        for number, reply in zip(numbers, send_all(address, texts, CLIENTS)[0], strict=True):
            if str(number) not in re.sub(r"[\s.,]", "", reply):
                raise SystemExit(f"the reply to case {number} lacks its number: {reply!r}")
        print(f"| {numbers[-1] - 99:,} | {megabytes(server):.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--sentences", type=int, help="for throughput (default: all)")
    parser.add_argument("--requests", type=int, default=10_000, help="for memory")
    options = parser.parse_args()
    glossary = options.data / "glossaries/tico-wmt21.en-fr.csv"
    lines = (options.data / "terms/tico.en-fr.jsonl").read_text("utf-8").splitlines()
    sources = dict.fromkeys(json.loads(line)["source"] for line in lines)
    sentences = [text for text in sources if len(split_sentences(text, get_language("en"))) == 1]
    sentences = sentences[: options.sentences]
    warm_up, few = (
        sentences[: max(len(sentences) // 10, 1)],
        sentences[: min(len(sentences) // 4, 40)],
    )

    translator = Translator.load(options.model, target="fr", glossary=glossary)
    translator.translate(warm_up)
    start = time.perf_counter()
    expected = [translation.text for translation in translator.translate(sentences)]
    offline = len(sentences) / (time.perf_counter() - start)
    print("| Run | Sentences/s | Of offline | Median ms | 99th percentile ms | As offline |")
    print(f"|---|---|---|---|---|---|\n| Offline batch | {offline:.1f} | 100% | | | |", flush=True)

    with serving(options.model, glossary) as (server, address):
        send_all(address, warm_up, CLIENTS)
        row(f"{CLIENTS} clients", *send_all(address, sentences, CLIENTS), expected, offline)
        row("1 client", *send_all(address, few, 1), expected, offline)
        with long_document(address, sentences):
            row("1 client, beside a long document", *send_all(address, few, 1), expected, offline)
        memory(server, address, sentences, options.requests)


if __name__ == "__main__":
    main()
