"""The entry point: finds the command, and turns what it raises into one line."""

import os
import sys
import warnings
from typing import Annotated, Any

import typer

from gistgraph import __version__
from gistgraph.cli.batch import batch
from gistgraph.cli.console import show_warning, tell
from gistgraph.cli.dashboard import dashboard
from gistgraph.cli.export import export
from gistgraph.cli.ratings import ratings
from gistgraph.cli.report import report
from gistgraph.cli.score import score
from gistgraph.cli.summarize import summarize
from gistgraph.cli.train import train
from gistgraph.errors import GistgraphError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(summarize)
app.command()(batch)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False)(train)
app.command()(score)
app.command()(export)
app.command()(report)
app.command()(dashboard)
app.add_typer(ratings, name="ratings")

# Typer exports no name for it, and takes it from Click only in older versions.
_UsageError: Any = typer.BadParameter.__base__


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gistgraph {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Summarize documents, with a source for every sentence."""


def main() -> None:
    warnings.showwarning = show_warning
    # The HTML library imports it, and it then gives advice on proxies.
    warnings.filterwarnings("ignore", module="urllib3")
    try:
        sys.exit(app(None if sys.argv[1:] else ["--help"], standalone_mode=False))
    except _UsageError as error:
        tell(f"error: {' '.join(error.format_message().split())}")
        sys.exit(2)
    except MemoryError:
        tell("error: out of memory; try fewer or smaller documents")
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (GistgraphError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(1)
