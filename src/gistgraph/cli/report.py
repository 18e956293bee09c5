"""`gistgraph report`: tables and plots from run folders."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistgraph import atomic
from gistgraph.cli.console import tell

if TYPE_CHECKING:
    from gistgraph.reports.experiments.tables import RougeTable

_SUFFIXES = {"markdown": "md", "csv": "csv", "latex": "tex"}


class TableFormat(StrEnum):
    MARKDOWN = "markdown"
    CSV = "csv"
    LATEX = "latex"


class _Image(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


def report(
    runs: Annotated[
        list[str],
        typer.Argument(
            help="Run folders, folders that hold them, or another system's summaries (JSONL, or a folder with a file"
            " for each cluster). NAME=PATH names the rows."
        ),
    ],
    split: Annotated[str | None, typer.Option(help="val or test.  [default: test, if any run has it]")] = None,
    against: Annotated[str | None, typer.Option(help="A row's name or folder, for paired tests against it.")] = None,
    published: Annotated[
        str | None, typer.Option(help="Add a paper's figures: yasunaga2017, li2014_table1 or li2014_table2.")
    ] = None,
    metric: Annotated[str, typer.Option(help="What chooses the best row on validation.")] = "ROUGE-2",
    output_format: Annotated[
        TableFormat, typer.Option("--format", help="Of the printed table.")
    ] = TableFormat.MARKDOWN,
    out: Annotated[
        Path | None, typer.Option(help="A folder for the table in all formats, and the plots.", file_okay=False)
    ] = None,
    image: Annotated[_Image, typer.Option(help="The format of the plots.")] = _Image.PNG,
    root: Annotated[Path | None, typer.Option(help="Where the runs' corpus is now, to score other systems.")] = None,
) -> None:
    """Compare runs in tables and plots."""
    from gistgraph.reports.experiments.comparison import compare
    from gistgraph.reports.experiments.tables import render, rouge_tables

    tables = rouge_tables(compare(runs, split, root), against, published, metric.upper())
    typer.echo(render(tables, output_format).encode(), nl=False)  # As bytes, since not every locale has ± or †.
    if out:
        tell(f"wrote {', '.join(_write(tables, out, image))} to {out}")


def _write(tables: list["RougeTable"], folder: Path, image: str) -> list[str]:
    from gistgraph.reports.experiments.plots import all_plots, save
    from gistgraph.reports.experiments.tables import render

    names = []
    for form, suffix in _SUFFIXES.items():
        names.append(f"table.{suffix}")
        atomic.write_text(folder / names[-1], render(tables, form))
    for number, table in enumerate(tables, 1):
        for name, figure in all_plots(table.comparison):
            names.append(f"{name}{f'_{number}' if len(tables) > 1 else ''}.{image}")
            save(figure, folder / names[-1])
    return names
