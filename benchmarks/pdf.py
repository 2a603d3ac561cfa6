"""How well a PDF's sentences are recovered, and what a long PDF costs. LibreOffice makes the PDFs.

    python benchmarks/pdf.py leaflet --data DIR [--sentences 150] [--seed 0] [--keep FOLDER]
    python benchmarks/pdf.py speed --data DIR [--pages 200] [--rounds 2]
    python benchmarks/pdf.py memory --data DIR [--pages 200]

DIR holds domains/{medical,software}.en-de/train.{en,de}. `memory` loads no model.
"""

import argparse
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import docx
import pikepdf
import pyphen
from documents import WARM_UP_PARAGRAPHS, WORDS_A_PAGE, paragraphs
from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from rapidfuzz import fuzz, process
from sacrebleu import corpus_chrf

from kdmt.documents import Result, open_document

Pair = tuple[str, str]
TITLE = (
    "Package leaflet: Information for the user",
    "Gebrauchsinformation: Information für Anwender",
)
LOOKS = ("ragged", "justified and hyphenated")
BOLD_SHARE = 0.2  # of sentences
ROWS, COLUMNS, LONGEST_CELL = 5, 2, 70
HYPHENATION = pyphen.Pyphen(lang="en_GB", left=3, right=3)


def medical_pairs(data: Path, count: int, chance: random.Random) -> list[Pair]:
    sides = (data / f"domains/medical.en-de/train.{side}" for side in ("en", "de"))
    english, german = (side.read_text("utf-8").splitlines() for side in sides)
    pairs = {" ".join(en.split()): de for en, de in zip(english, german, strict=True)}
    return chance.sample([p for p in pairs.items() if re.fullmatch(r"[A-Z].{20,}\.", p[0])], count)


def add_text(
    paragraph, sentences: Sequence[str], is_justified: bool, chance: random.Random
) -> None:
    for number, sentence in enumerate(sentences):
        words = re.findall(r"\S+ ?", sentence + " " * (number < len(sentences) - 1))
        start = chance.randrange(len(words))
        stop = start + chance.randint(1, 3) * (chance.random() < BOLD_SHARE)
        for part, is_bold in (
            (words[:start], None),
            (words[start:stop], True),
            (words[stop:], None),
        ):
            text = "".join(part)
            if is_justified:
                text = re.sub("[a-z]{6,}", lambda word: HYPHENATION.inserted(word[0], "\xad"), text)
            paragraph.add_run(text).bold = is_bold
    if is_justified:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY


def write_leaflet(path: Path, pairs: Sequence[Pair], is_justified: bool) -> list[list[Pair]]:
    """Two columns, with lists, a table, a header and a footer. Returns its paragraphs."""
    chance, document = random.Random(1), docx.Document()
    document.styles["Normal"].font.size = Pt(10)
    section = document.sections[0]
    section.left_margin = section.right_margin = Pt(50)
    section.header.paragraphs[0].text = TITLE[0]
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    document.add_heading(TITLE[0], 1)
    columns = document.add_section(WD_SECTION.CONTINUOUS)._sectPr.find(qn("w:cols"))
    columns.set(qn("w:num"), "2")
    columns.set(qn("w:space"), "360")
    cells = [pair for pair in pairs if len(pair[0]) < LONGEST_CELL][: ROWS * COLUMNS]
    rest, written = [pair for pair in pairs if pair not in cells], []
    while rest:
        is_list = chance.random() < 0.15
        for size in [1] * 3 if is_list else [chance.randint(1, 5)]:
            own, rest = rest[:size], rest[size:]
            if own:
                paragraph = document.add_paragraph(style="List Bullet" if is_list else None)
                add_text(paragraph, [english for english, _ in own], is_justified, chance)
                written.append(own)
        if cells and len(rest) < len(pairs) / 2:
            table = document.add_table(ROWS, COLUMNS, "Table Grid")
            for column in table.columns:
                column.width = Pt(120)
            for cell, pair in zip(table._cells, cells, strict=False):
                cell.width = Pt(120)
                add_text(cell.paragraphs[0], [pair[0]], False, chance)
                written.append([pair])
            cells = []
            document.add_paragraph()
    document.save(path)
    return written


def to_pdf(path: Path) -> Path:
    profile = f"-env:UserInstallation={(path.parent / 'profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", path.parent]
    subprocess.run([*command, path], check=True, capture_output=True)
    return path.with_suffix(".pdf")


def chrf(passages, written: Sequence[list[Pair]]) -> float:
    """By paragraph. A sentence that was read in pieces counts for the paragraph that it is from."""
    sources = [" ".join(english for english, _ in own) for own in written]
    outputs: list[list[str]] = [[] for _ in written]
    for translation in (passage.translation for passage in passages):
        if translation.source != TITLE[0]:
            for segment in translation.segments:
                source = segment.source.of(translation.source)
                near = process.extract(source, sources, scorer=fuzz.partial_ratio, limit=5)
                best = max(near, key=lambda x: (x[1], fuzz.partial_ratio(translation.source, x[0])))
                outputs[best[2]].append(segment.target.of(translation.text))
    references = [" ".join(german for _, german in own) for own in written]
    return corpus_chrf([" ".join(own) for own in outputs], [references]).score


def whole(sentences: Sequence[str], path: Path, language: str) -> str:
    text = "\n".join(unit.text for unit in open_document(path, language, "fr").units)
    found = sum(sentence.replace("\xa0", " ") in text for sentence in sentences)
    return f"{found} of {len(sentences)} ({found / len(sentences):.1%})"


def leaflet(args: argparse.Namespace, folder: Path) -> None:
    pairs = medical_pairs(args.data, args.sentences, random.Random(args.seed))
    translator, scores = None if args.no_model else load(args), {}
    for look in LOOKS:
        word = folder / f"{look.split()[0]}.docx"
        written, pdf = write_leaflet(word, pairs, look != LOOKS[0]), to_pdf(word)
        print(f"{look}: sentences whole", whole([english for english, _ in pairs], pdf, "en"))
        if not translator:
            continue
        from kdmt.translator.files import translate_file

        for path in (pdf,) if scores else (word, pdf):
            output = path.with_stem(f"{path.stem}.de")
            passages = translate_file(translator, path, output, force=True)
            scores[path] = chrf(passages, written)
            print(f"  chrF from {path.suffix}: {scores[path]:.2f}")
        translations = [passage.translation for passage in passages]
        targets = [s.target.of(one.text) for one in translations for s in one.segments]
        misfits = sum(f.kind == "layout" for one in translations for f in one.findings)
        print(f"  read back whole: {whole(targets, output, 'de')}; layout findings: {misfits}")


def write_manual(folder: Path, text: Sequence[list[str]]) -> Path:
    document, chance, words = docx.Document(), random.Random(0), 0
    document.styles["Normal"].font.size = Pt(9)
    document.styles["Normal"].paragraph_format.space_after = Pt(5)
    page = 0
    for sentences in text:
        paragraph = document.add_paragraph()
        add_text(paragraph, sentences, False, chance)
        paragraph.paragraph_format.page_break_before = words // WORDS_A_PAGE > page
        page, words = words // WORDS_A_PAGE, words + len(" ".join(sentences).split())
    document.save(path := folder / "manual.docx")
    return to_pdf(path)


def speed(args: argparse.Namespace, folder: Path) -> None:
    from kdmt.translator.files import translate_file

    text = list(paragraphs(args.data, args.pages, random.Random(0)))
    pdf, plain, translator = write_manual(folder, text), folder / "manual.txt", load(args)
    plain.write_text("".join(" ".join(paragraph) + "\n\n" for paragraph in text), "utf-8")
    # Kernels, word lists and buffers load on first use, whatever the format.
    translator.translate([" ".join(paragraph) for paragraph in text[:WARM_UP_PARAGRAPHS]])
    seconds: dict[Path, list[float]] = {plain: [], pdf: []}
    for number in range(args.rounds):
        for path in (pdf, plain) if number % 2 == 0 else (plain, pdf):
            start = time.perf_counter()
            translate_file(translator, path, path.with_stem("out"), force=True)
            seconds[path].append(time.perf_counter() - start)
    print(f"{len(pikepdf.open(pdf).pages)} pages, {sum(map(len, text))} distinct sentences")
    for path, times in seconds.items():
        print(f"{path.suffix:5}", ", ".join(f"{one:.2f} s" for one in times))
    ratio = statistics.mean(seconds[pdf]) / statistics.mean(seconds[plain])
    print(f"the PDF takes {ratio:.2f} times as long as its plain text (target 1.25)")


def without_model(path: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of reading and writing, with text that is 30% longer."""
    start = time.process_time()
    document = open_document(path, "en", "de")
    results = [Result(f"{u.text} {u.text[: len(u.text) * 3 // 10]}") for u in document.units]
    document.render(results)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def memory(args: argparse.Namespace, folder: Path) -> None:
    path = write_manual(folder, list(paragraphs(args.data, args.pages, random.Random(0))))
    for pages in (1, args.pages // 2, args.pages):
        with pikepdf.open(path) as pdf:
            del pdf.pages[pages:]
            pdf.save(part := folder / "part.pdf")
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            seconds, megabytes = pool.submit(without_model, part).result()
        print(f"{pages} pages: {seconds:.1f} s of CPU, {megabytes:.0f} MB at most")


def load(args: argparse.Namespace):
    from kdmt import Translator

    return Translator.load(args.model, target="de", threads=args.threads)


def main() -> None:
    measures = {one.__name__: one for one in (leaflet, speed, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--no-model", action="store_true", help="only count whole sentences")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--sentences", type=int, default=150, help="of the leaflet")
    parser.add_argument("--seed", type=int, default=0, help="picks the leaflet's sentences")
    parser.add_argument("--pages", type=int, default=200, help=f"of {WORDS_A_PAGE} words")
    parser.add_argument("--rounds", type=int, default=2, help="timings of each file")
    parser.add_argument("--keep", type=Path, help="a folder to leave the files in")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (folder := args.keep or Path(name)).mkdir(parents=True, exist_ok=True)
        measures[args.measure](args, folder)


if __name__ == "__main__":
    main()
