"""Time a Word file beside its plain text, from reading the file to writing the result.

    python benchmarks/documents.py --data DIR [--model NAME] [--pages 200] [--threads N]

DIR holds domains/{medical,software}.en-de/train.en. No sentence is used twice.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from xml.sax.saxutils import escape

from kdmt import Translator
from kdmt.translator.files import translate_file

WORDS_A_PAGE = 400
BOLD_SHARE = 0.2  # of sentences
WORDS_A_RUN = 8  # Word splits runs at each edit, whatever they look like
WARM_UP_PARAGRAPHS = 30
SOURCES = ("domains/medical.en-de/train.en", "domains/software.en-de/train.en")
OFFICE = "http://schemas.openxmlformats.org"
PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
    'officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
    f'<Relationship Id="r1" Type="{OFFICE}/officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"/></Relationships>',
}


def paragraphs(data: Path, pages: int, chance: random.Random) -> Iterator[list[str]]:
    lines = (line for name in SOURCES for line in (data / name).read_text("utf-8").splitlines())
    sentences = sorted({" ".join(x.split()) for x in lines if re.fullmatch(r"[A-Z].{20,}\.", x)})
    chance.shuffle(sentences)
    words = 0
    while words < pages * WORDS_A_PAGE:
        if not sentences:
            raise SystemExit(f"{data} has distinct sentences for {words // WORDS_A_PAGE} pages")
        size = chance.randint(1, 5)
        paragraph, sentences = sentences[:size], sentences[size:]
        words += sum(len(sentence.split()) for sentence in paragraph)
        yield paragraph


def runs(sentence: str, chance: random.Random) -> Iterator[str]:
    words = re.findall(r"\S+ ?", sentence)
    start = chance.randrange(len(words))
    bold = range(start, start + chance.randint(1, 3) * (chance.random() < BOLD_SHARE))
    cuts = {at for at in range(len(words)) if chance.random() < 1 / WORDS_A_RUN}
    for first, stop in pairwise(sorted({0, len(words), start, min(bold.stop, len(words)), *cuts})):
        yield (
            f'<w:r w:rsidR="{chance.getrandbits(24):08X}"><w:rPr>'
            f'<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>{"<w:b/>" * (first in bold)}'
            '<w:sz w:val="22"/><w:lang w:val="en-GB"/></w:rPr>'
            f'<w:t xml:space="preserve">{escape("".join(words[first:stop]))}</w:t></w:r>'
        )


def write_docx(path: Path, text: Sequence[list[str]], chance: random.Random) -> None:
    body = []
    for paragraph in text:
        sentences = [f"{sentence} " for sentence in paragraph[:-1]] + paragraph[-1:]
        content = "".join(run for sentence in sentences for run in runs(sentence, chance))
        body.append(f'<w:p><w:pPr><w:spacing w:after="160"/></w:pPr>{content}</w:p>')
    document = (
        f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main">'
        f"<w:body>{''.join(body)}</w:body></w:document>"
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in {**PARTS, "word/document.xml": document}.items():
            archive.writestr(name, part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--pages", type=int, default=200, help=f"of {WORDS_A_PAGE} words")
    parser.add_argument("--rounds", type=int, default=2, help="timings of each file")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    chance = random.Random(0)
    text = list(paragraphs(args.data, args.pages, chance))
    translator = Translator.load(args.model, target="de", threads=args.threads)
    with tempfile.TemporaryDirectory() as name:
        plain, docx = Path(name, "manual.txt"), Path(name, "manual.docx")
        plain.write_text("".join(" ".join(paragraph) + "\n\n" for paragraph in text), "utf-8")
        write_docx(docx, text, chance)
        # Kernels, word lists and buffers load on first use, whatever the format.
        translator.translate([" ".join(paragraph) for paragraph in text[:WARM_UP_PARAGRAPHS]])
        seconds: dict[Path, list[float]] = {plain: [], docx: []}
        translations = set()
        for number in range(args.rounds):
            # Each goes first in turn, so that neither gains from warm caches.
            for path in (docx, plain) if number % 2 == 0 else (plain, docx):
                start = time.perf_counter()
                passages = translate_file(translator, path, path.with_stem("out"))
                seconds[path].append(time.perf_counter() - start)
                translations.add(tuple(passage.translation.text for passage in passages))

    print(f"{args.pages} pages, {len(text)} paragraphs, {sum(map(len, text))} distinct sentences")
    for path, times in seconds.items():
        print(f"{path.suffix:6}", ", ".join(f"{one:.2f} s" for one in times))
    print("same translation from both:", "yes" if len(translations) == 1 else "no")
    ratio = statistics.mean(seconds[plain]) / statistics.mean(seconds[docx])
    print(f"DOCX speed: {ratio:.1%} of plain text (target 90%)")


if __name__ == "__main__":
    main()
