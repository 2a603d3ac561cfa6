"""The `kdmt` command. Commands import the engine only when they run, to keep --help quick."""

import sys

import typer

from kdmt.cli import terms
from kdmt.errors import KdmtError

app = typer.Typer(
    help="Translate medical and technical text offline, with a glossary enforced.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    # A traceback with local variables would print the user's text.
    pretty_exceptions_enable=False,
)
app.add_typer(terms.app, name="terms")


def main() -> None:
    try:
        app()
    except KdmtError as error:
        print(f"kdmt: {error}", file=sys.stderr)
        sys.exit(1)
