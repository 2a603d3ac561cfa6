"""`kdmt memory`."""

from pathlib import Path
from typing import Annotated

import typer

from kdmt.cli import options
from kdmt.cli.console import tell
from kdmt.languages.tags import DEFAULT_SOURCE

app = typer.Typer(help="Build translation memories.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="XLIFF, PO, TMX, CSV, TSV or JSON Lines; or a document, then its translation.",
        ),
    ],
    target: options.Target,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.tmx", help="Extended, if it exists.")
    ],
    source: options.Source = DEFAULT_SOURCE,
    drafts: Annotated[
        bool, typer.Option("--drafts", help="Also take what no one has edited or confirmed.")
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Build or extend a TMX memory."""
    from kdmt.memory.importing import import_memory

    done = import_memory(
        files, output, source=source, target=target, encoding=encoding, drafts=drafts
    )
    tell(f"{output}: added {done.added:,} pair(s); {done.known:,} were there already")
