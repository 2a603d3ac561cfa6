"""`kdmt terms`: convert, check, view and mine term bases."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from kdmt.cli.options import Encoding, Force
from kdmt.errors import KdmtError
from kdmt.languages.tags import DEFAULT_SOURCE

app = typer.Typer(
    help="Convert, check, view and mine term bases.", no_args_is_help=True, rich_markup_mode=None
)

_BASES_HELP = "CSV, TSV, XLSX, TBX, SKOS or kdmt JSON, or a starter graph: medical, technical."
Bases = Annotated[list[Path], typer.Argument(metavar="FILE...", help=_BASES_HELP)]
_UNNAMED_HELP = "Of a table that does not name its languages."
From = Annotated[str, typer.Option("--from", metavar="LANG", help=_UNNAMED_HELP)]
To = Annotated[str | None, typer.Option("--to", metavar="LANG", help=_UNNAMED_HELP)]


@app.command("import")
def import_(
    files: Bases,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv, .tsv, .xlsx, .tbx or .json file.")
    ],
    source: From = DEFAULT_SOURCE,
    target: To = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Convert and merge term bases. Later files override earlier ones."""
    from kdmt.knowledge.formats import check_writable, write_concepts
    from kdmt.knowledge.loading import (
        CACHED_FROM_BYTES,
        given_pair,
        locate,
        open_index,
        read_concepts,
    )
    from kdmt.writing import check_output

    paths = [locate(file) for file in files]
    check_writable(output)
    check_output(output, paths, force)
    concepts = read_concepts(paths, encoding, given_pair(source, target))
    write_concepts(concepts, output, force)
    if output.stat().st_size >= CACHED_FROM_BYTES:
        open_index([output])  # now, so that the first translation need not wait for it
    terms = Counter(term.language for concept in concepts for term in concept.terms)
    languages = ", ".join(f"{language} {count}" for language, count in terms.most_common())
    _tell(f"{output}: {len(concepts)} concepts, {terms.total()} terms ({languages})")


@app.command()
def check(
    files: Bases,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="LANG", help="[default: each entry's first language]"),
    ] = None,
    target: Annotated[
        str | None, typer.Option("--to", metavar="LANG", help="Also list untranslated terms.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 3 if anything is found.")] = False,
    every: Annotated[bool, typer.Option("--all", help="List every warning about a row.")] = False,
    encoding: Encoding = None,
) -> None:
    """List left-out rows, conflicts, broken links, and rows that will do harm or not match."""
    from kdmt.knowledge import TermGraph
    from kdmt.knowledge.check import check_graph
    from kdmt.knowledge.row_risks import KINDS, MOST_SHOWN
    from kdmt.notices import collecting, notify

    with collecting() as notices:
        graph = TermGraph.load(*files, encoding=encoding, source=source, target=target)
    notify(*(notice for notice in notices if not notice.place))
    problems = check_graph(graph, source, target)
    kinds = Counter[str]()
    for problem in problems:
        kinds[problem.kind] += 1
        if problem.kind in KINDS and kinds[problem.kind] > MOST_SHOWN and not every:
            if kinds[problem.kind] == MOST_SHOWN + 1:
                _print(f"{problem.kind}: there are more, which --all lists\n")
            continue
        named = [name for name in problem.concepts if not name.startswith("#")]
        ids = f" [{', '.join(named)}]" if named and problem.kind != "cycle" else ""
        _print(f"{problem.kind}: {problem.message}{ids}\n")
    found = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    _tell(f"{len(graph)} concepts: {found or 'no problems'}")
    if strict and problems:
        raise typer.Exit(3)


@app.command()
def show(
    term: Annotated[str, typer.Argument(metavar="TERM", help="A term or a concept's id.")],
    files: Bases,
    picture: Annotated[
        Path | None, typer.Option("--output", "-o", help="Draw the neighbourhood in this .svg.")
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="LANG", help="Language in which to name concepts.")
    ] = DEFAULT_SOURCE,
    source: From = DEFAULT_SOURCE,
    target: To = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Show each concept that has a term, with its terms and links."""
    from kdmt.knowledge import TermGraph
    from kdmt.knowledge.show import describe, draw
    from kdmt.languages.tags import parse_language
    from kdmt.writing import check_output, write_output

    language = parse_language(language)
    if picture:
        if picture.suffix.lower() != ".svg":
            raise KdmtError(f"{picture}: the picture is an SVG; name a .svg file")
        check_output(picture, files, force)
    graph = TermGraph.load(*files, encoding=encoding, source=source, target=target)
    concepts = graph.find(term)
    if not concepts:
        raise KdmtError(f"{graph.name}: no concept has the term or id {term!r}")
    if picture:
        write_output(picture, [draw(graph, concepts, language).encode()], force)
    _print("\n".join(f"{describe(graph, concept, language)}\n" for concept in concepts))


@app.command()
def extract(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Parallel text files, TSV, CSV, JSONL or TMX."),
    ],
    target: Annotated[str, typer.Option("--to", metavar="LANG", help="Target language.")],
    source: Annotated[
        str, typer.Option("--from", metavar="LANG", help="Source language.")
    ] = DEFAULT_SOURCE,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv, .tsv or .xlsx file. [default: print CSV]"),
    ] = None,
    base: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Propose only what this base lacks.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many pairs to propose.")] = 200,
    min_count: Annotated[int, typer.Option(min=1, help="Sentences that must have a pair.")] = 3,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Propose term pairs from a parallel corpus, best first, with examples to review them by."""
    from kdmt.corpus import read_pairs
    from kdmt.knowledge import TermGraph
    from kdmt.knowledge.extraction.extract import MAX_PAIRS, extract_terms
    from kdmt.knowledge.formats import check_writable, write_table
    from kdmt.knowledge.formats.delimited import table_text
    from kdmt.knowledge.loading import locate
    from kdmt.languages.tags import parse_language
    from kdmt.writing import check_output

    source, target = parse_language(source), parse_language(target)
    if output:
        check_writable(output, table=True)
        check_output(output, [*files, *map(locate, base or ())], force)
    graph = TermGraph.load(*base, encoding=encoding, source=source, target=target) if base else None
    known = None if graph is None else graph.glossary(source, target)
    pairs = read_pairs(files, source, target, encoding)
    if len(pairs) > MAX_PAIRS:
        _tell(f"aligning an even sample of at most {MAX_PAIRS} of the {len(pairs)} sentence pairs")
    proposals = extract_terms(pairs, source, target, base=known, min_count=min_count)[:top]
    rows = [[source, target, "score", "count", "example", "example translation"]]
    rows += [[p.source, p.target, f"{p.score:.3f}", str(p.count), *p.example] for p in proposals]
    if output:
        write_table(rows, output, force)
    else:
        _print(table_text(rows, ",", "\n"))
    advice = "" if proposals else "; try more text or a lower --min-count"
    _tell(f"{len(proposals)} term pairs from {len(pairs)} sentence pairs{advice}")


def _print(text: str) -> None:
    """Terms are written as UTF-8 whatever the locale, like every file."""
    typer.echo(text.encode(), nl=False)


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
