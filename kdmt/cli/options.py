"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

Target = Annotated[str, Option("--to", metavar="LANG", help="Target language, such as de.")]
Source = Annotated[str, Option("--from", metavar="LANG", help="Source language.")]
ModelName = Annotated[
    str | None,
    Option(metavar="NAME|DIR", help="A hub name or a folder. [default: t5-base or OPUS-MT]"),
]
Prompt = Annotated[
    str | None,
    Option(metavar="NAME|FILE", help="A decoder-only model's template. [default: its family's]"),
]
Glossaries = Annotated[
    list[Path] | None,
    Option("--glossary", metavar="FILE", help="A term base. Later ones override earlier ones."),
]
Memories = Annotated[
    list[Path] | None,
    Option(
        "--memory",
        metavar="FILE",
        help="A translation memory, or corrected XLIFF. Later ones are preferred.",
    ),
]
Domain = Annotated[
    str | None, Option(metavar="NAME", help="The subject field, for senses and tuned models.")
]
Constraints = Annotated[
    Literal["hard", "soft", "off"],
    Option(help="hard: a lost term is an error. soft: the model may overrule it. off: no terms."),
]
Knowledge = Annotated[
    bool, Option("--knowledge/--no-knowledge", help="Check against the built-in domain knowledge.")
]
Formality = Annotated[
    Literal["formal", "informal"] | None,
    Option(case_sensitive=False, help="How the reader is addressed. [default: formal]"),
]
StyleFile = Annotated[
    Path | None, Option("--style", metavar="FILE.toml", help="A client's style guide.")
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
    str | None,
    Option(
        metavar="NAME",
        help="Of text files that are not UTF-8. [default: Windows-1252 for Western Europe]",
    ),
]
Force = Annotated[
    bool, Option("--force", help="Replace an output that kdmt did not write, or that was edited.")
]
Report = Annotated[
    Path | None, Option(metavar="R.html|R.json", help="Write a report for a reviewer.")
]
Strict = Annotated[bool, Option("--strict", help="Exit 3 if a finding is unresolved.")]


@dataclass(frozen=True)
class Setup:
    """The options that make a translator, named as `Translator.load` names them."""

    model: ModelName = None
    prompt: Prompt = None
    glossary: Glossaries = None
    memory: Memories = None
    domain: Domain = None
    constraints: Constraints = "hard"
    knowledge: Knowledge = True
    formality: Formality = None
    style: StyleFile = None
    strength: Strength = 1.0
    beam: Beam = 4
    full_grid: FullGrid = False
    device: Device = "cpu"
    precision: Precision = "auto"
    threads: Threads = None
    encoding: Encoding = None

    @classmethod
    def taken_from(cls, values: dict[str, Any]) -> "Setup":
        return cls(**{field.name: values.pop(field.name) for field in fields(cls)})

    @property
    def keywords(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def files(self) -> list[Path]:
        prompt = [self.prompt] if self.prompt and Path(self.prompt).is_file() else []
        paths = (*(self.glossary or ()), *(self.memory or ()), *prompt, self.style)
        return [Path(path) for path in paths if path]


def with_setup(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of `Setup` in place of a command's `setup` parameter."""

    @wraps(command)
    def run(**values: Any) -> None:
        command(setup=Setup.taken_from(values), **values)

    own = [one for one in signature(command).parameters.values() if one.name != "setup"]
    shared = [one.replace(kind=one.KEYWORD_ONLY) for one in signature(Setup).parameters.values()]
    run.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in (*own, *shared)}
    return run
