"""Export Office files to OpenDocument with LibreOffice, translate them, and check the results.

    python benchmarks/opendocument.py FILE_OR_FOLDER... [--model NAME] [--threads N] [--keep DIR]

A model-written workbook is added to the files. Without --model, capitals stand in for a
translation, so that each word in lower case on a printed page is one that was left out. --keep
holds the files, with a picture of each first page. It needs soffice, with Calc and Impress, and
poppler's tools.
"""

import argparse
import io
import re
import subprocess
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import openpyxl
from lxml import etree
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation

from kdmt import Translator
from kdmt.documents import Result, Unit, open_document
from kdmt.translator.files import translate_file

EXPORTS = {".docx": "odt", ".pptx": "odp", ".xlsx": "ods"}
LANGUAGE = re.compile(r"\}(language|country|script|rfc-language-tag)$")


def write_workbook(path: Path) -> Path:
    book = openpyxl.Workbook()
    sheet = book.active
    bold = TextBlock(InlineFont(b=True), "red button")
    for row in (
        ["Part", "Quantity", "State"],
        ["Air filter", 4, "Open"],
        ["Drain valve", 12, "Closed"],
        ["=A2", "=SUM(B2:B3)", '=COUNTIF(C2:C3,"Open")'],
        [CellRichText("Press the ", bold, " first."), "Do not\nopen the valve."],
        ["Read the manual"] * 3,
    ):
        sheet.append(row)
    for column in "ABC":
        sheet.column_dimensions[column].width = 27
    sheet["A2"].comment = Comment("Change it every year.", "Ann")
    sheet["A6"].hyperlink = "https://example.org"
    sheet.oddHeader.center.text = "List of spare parts"
    sheet.add_data_validation(
        DataValidation("list", '"Open,Closed"', prompt="Choose from the list.", sqref="C2:C3")
    )
    chart = BarChart()
    chart.title = "Parts in stock"
    chart.add_data(Reference(sheet, 2, 1, 2, 3), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, 2, 1, 3))
    sheet.add_chart(chart, "A8")
    book.save(path)
    return path


def convert(files: Sequence[Path], kind: str, folder: Path) -> None:
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    output(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *files])


def output(command: Sequence[str | Path]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout


def capitals(unit: Unit) -> Result:
    kept = {at for span in unit.protected for at in range(span.start, span.end)}
    return Result("".join(c if at in kept else c.upper() for at, c in enumerate(unit.text)))


def rendered(path: Path, translate: Callable[[Unit], Result]) -> bytes:
    document = open_document(path, "en", "de")
    return document.render([translate(unit) for unit in document.units])


def without_language(data: bytes) -> dict[str, object]:
    """Each part's bytes; or, of XML, each element with its text and its other attributes."""

    def elements(xml: bytes) -> object:
        return [
            (e.tag, e.text, e.tail, [item for item in e.items() if not LANGUAGE.search(item[0])])
            for e in etree.fromstring(xml).iter("{*}*")
            if not LANGUAGE.search(e.tag)
        ]

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return {n: elements(d) if n.endswith(".xml") and d else d for n, d in parts.items()}


def segments(path: Path) -> set[str]:
    return {" ".join(unit.text.split()) for unit in open_document(path, "en", "de").units}


def printed(pdf: Path) -> str:
    return output(["pdftotext", pdf, "-"]) if pdf.exists() else ""


def compare(original: Path, source: Path, result: Path, has_capitals: bool) -> Counter[str]:
    """Print one file's line, with what differs, and return its counts."""
    before, after = (printed(path.with_suffix(".pdf")) for path in (source, result))
    same = rendered(source, lambda unit: Result(unit.text))
    ours, theirs = segments(source), segments(original)
    counts = Counter(
        {
            "files": 1,
            "identity keeps all": without_language(same) == without_language(source.read_bytes()),
            "opens": bool(after),
            "same pages": before.count("\f") == after.count("\f"),
            "segments of the original": len(theirs),
            "found alike": len(ours & theirs),
        }
    )
    print(f"{source.name}:", ", ".join(f"{name} {int(n)}" for name, n in counts.items()))
    left = set(re.findall(r"\w*[a-z]{2}\w*", after)) if has_capitals else set()
    differences = {
        "only in the original": theirs - ours,
        "only in the export": ours - theirs,
        "printed as it was": left,
    }
    for name, texts in differences.items():
        if texts:
            print(f"    {name}: {sorted(text[:70] for text in texts)}")
    if after:
        first_page = ["pdftoppm", "-png", "-r", "60", "-singlefile"]
        for path in (source, result):
            output([*first_page, path.with_suffix(".pdf"), path.with_suffix("")])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", type=Path, nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = (args.keep or Path(name)).resolve()
        sources, results = folder / "source", folder / "result"
        results.mkdir(parents=True)
        found = (file for path in args.paths for file in [path, *sorted(path.glob("**/*"))])
        originals = [file for file in found if file.suffix in EXPORTS]
        originals.append(write_workbook(folder / "spare_parts.xlsx"))
        for suffix, kind in EXPORTS.items():
            if files := [file for file in originals if file.suffix == suffix]:
                convert(files, kind, sources)
        names = [f"{file.stem}.{EXPORTS[file.suffix]}" for file in originals]
        translator = args.model and Translator.load(args.model, target="de", threads=args.threads)
        for name in names:
            if translator:
                translate_file(translator, sources / name, results / name)
            else:
                (results / name).write_bytes(rendered(sources / name, capitals))
        for side in (sources, results):
            convert([side / name for name in names], "pdf", side)
        totals: Counter[str] = Counter()
        for original, name in zip(originals, names, strict=True):
            totals.update(compare(original, sources / name, results / name, not translator))
    print("In all:", ", ".join(f"{name} {int(count)}" for name, count in totals.items()))


if __name__ == "__main__":
    main()
