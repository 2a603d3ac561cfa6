"""The `kdmt` command. Commands import the engine only when they run, to keep --help quick."""

import _thread
import logging
import sys
import time

import typer

from kdmt.cli import check, evaluate, memory, serve, terms, train, translate
from kdmt.cli.console import tell
from kdmt.errors import KdmtError

app = typer.Typer(
    help="Translate medical and technical text offline, with a glossary enforced.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    # A traceback with local variables would print the user's text.
    pretty_exceptions_enable=False,
)
app.command()(translate.translate)
app.command()(check.check)
app.command()(evaluate.evaluate)
app.command()(serve.serve)
app.command(cls=train.TrainCommand)(train.train)
app.add_typer(terms.app, name="terms")
app.add_typer(memory.app, name="memory")


class _Notices(logging.Handler):
    """Says what a first run is waiting for, and once what was noticed in a file."""

    def __init__(self) -> None:
        super().__init__()
        self._told: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._told:
            tell(message)
        if record.name == "kdmt.notices":  # a command may read a file several times
            self._told.add(message)


def _keep_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops a Ctrl-C that lands in a finaliser or a callback. Send it again."""

    def resend() -> None:
        time.sleep(0.05)  # or it would land in this hook
        _thread.interrupt_main()

    if unraisable.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(resend, ())  # Thread.start would wait here
    else:
        sys.__unraisablehook__(unraisable)


def main() -> None:
    sys.unraisablehook = _keep_interrupt
    notices = logging.getLogger("kdmt")
    notices.setLevel(logging.INFO)
    notices.handlers, notices.propagate = [_Notices()], False
    try:
        app()
    except KdmtError as error:
        tell(str(error))
        sys.exit(1)
