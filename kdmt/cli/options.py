"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

Target = Annotated[str, Option("--to", metavar="LANG", help="Target language, such as de.")]
Source = Annotated[str, Option("--from", metavar="LANG", help="Source language.")]
ModelName = Annotated[
    str | None,
    Option(metavar="NAME|DIR", help="A hub name or a folder. [default: t5-base or OPUS-MT]"),
]
Glossaries = Annotated[
    list[Path] | None,
    Option("--glossary", metavar="FILE", help="A term base. Later ones override earlier ones."),
]
Domain = Annotated[str | None, Option(metavar="NAME", help="Prefer this subject field's senses.")]
Constraints = Annotated[
    Literal["hard", "soft", "off"],
    Option(help="hard: every term appears. soft: the model may overrule one. off: no terms."),
]
Strength = Annotated[
    float, Option(min=0, max=100, metavar="X", help="Scales the cost of a missed soft term.")
]
Beam = Annotated[int, Option(min=1, max=64, metavar="N", help="Beam size; 1 is greedy search.")]
FullGrid = Annotated[bool, Option("--full-grid", help="A whole beam for each bank; slower.")]
Device = Annotated[str, Option(metavar="NAME", help="cpu, cuda, cuda:1, mps, ...")]
Precision = Annotated[
    Literal["auto", "int8", "float32", "half"], Option(help="auto: int8 on a CPU, half on a GPU.")
]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="[default: all cores]")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Encoding of text files. [default: UTF-8]")
]
Report = Annotated[
    Path | None, Option(metavar="R.html|R.json", help="Write a report for a reviewer.")
]
Strict = Annotated[bool, Option("--strict", help="Exit 3 if a finding is unresolved.")]
