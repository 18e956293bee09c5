"""`gistgraph ratings`: blind rating sheets, and their tally."""

from pathlib import Path
from typing import Annotated

import typer

from gistgraph.cli.console import tell
from gistgraph.cli.report import TableFormat

ratings = typer.Typer(help="Write blind rating sheets for people, and tally filled ones.", rich_markup_mode=None)


@ratings.command()
def sheets(
    systems: Annotated[
        list[str], typer.Argument(help="Two or more run folders, or other systems' summaries. NAME=PATH names one.")
    ],
    out: Annotated[Path, typer.Option(help="A new folder, for sheets/ and key.json.", file_okay=False)],
    raters: Annotated[int, typer.Option(min=1, max=1000, help="How many sheets.")] = 4,
    sample: Annotated[int, typer.Option(min=1, help="At most this many clusters, drawn at random.")] = 40,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    clusters: Annotated[
        Path | None, typer.Option(help="JSONL with the ids and queries.  [default: the first run's test split]")
    ] = None,
) -> None:
    """Write a shuffled side-by-side sheet for each rater, and a key to keep from them."""
    from gistgraph.reports.experiments.rating_sheets import gather, write_sheets

    write_sheets(*gather(systems, clusters), out, raters, sample, seed)
    tell(f"hand out the files in {out / 'sheets'}, and keep {out / 'key.json'} from the raters")


@ratings.command()
def tally(
    key: Annotated[Path, typer.Argument(help="The key.json that was written with the sheets.", dir_okay=False)],
    filled: Annotated[list[Path], typer.Argument(help="The filled sheets, as CSV.", dir_okay=False)],
    output_format: Annotated[TableFormat, typer.Option("--format")] = TableFormat.MARKDOWN,
    encoding: Annotated[str | None, typer.Option(help="For sheets not in UTF-8, UTF-16 or Windows-1252.")] = None,
) -> None:
    """Print each system's mean rating and standard deviation on the four criteria."""
    from gistgraph.reports.experiments.rating_tally import Tally

    typer.echo(Tally.of(key, filled, encoding).render(output_format).encode(), nl=False)
