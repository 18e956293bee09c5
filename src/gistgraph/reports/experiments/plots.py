"""Plots of a comparison. They are plain Matplotlib figures, which need no display."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gistgraph import atomic
from gistgraph.errors import require
from gistgraph.evaluation.rouge import METRICS
from gistgraph.reports.experiments.comparison import Comparison
from gistgraph.reports.experiments.rows import Row, differing, show_setting
from gistgraph.reports.experiments.tables import marked_name


def plot_sweep(comparison: Comparison, key: str) -> Figure:
    """ROUGE against a numeric setting, with a line for each set of rows that differ in nothing else."""
    lines = _lines(comparison, key)
    require(bool(lines), f"no two rows differ in a number at {key} alone")
    figure, panels = _panels(comparison, 3.4, "bands: 95% intervals over clusters")
    others = [other for other in differing(rows[0].settings for rows in lines) if other != key]
    values = sorted({row.settings[key] for rows in lines for row in rows})
    for axes, metric in zip(panels, METRICS, strict=True):
        for rows in lines:
            xs, own = [row.settings[key] for row in rows], rows[0].settings
            label = " ".join(show_setting(other, own[other]) for other in others if other in own)
            (line,) = axes.plot(xs, [row.mean(metric) for row in rows], "o-", markersize=4, label=plain(label))
            low, high = np.transpose([row.interval(metric) for row in rows])
            axes.fill_between(xs, low, high, color=line.get_color(), alpha=0.12, linewidth=0)
        axes.set(xlabel=key, ylabel=metric, xscale="log" if 0 < 100 * values[0] <= values[-1] else "linear")
        if len(values) <= 12:
            axes.set_xticks(values, [f"{value:g}" for value in values], fontsize=8)
    if len(lines) > 1:
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def plot_rows(comparison: Comparison) -> Figure:
    """Every row's mean and interval, such as the four graphs'."""
    rows = comparison.rows
    figure, panels = _panels(comparison, 1.4 + 0.3 * len(rows), "bars: 95% intervals over clusters; ticks: seeds")
    for axes, metric in zip(panels, METRICS, strict=True):
        for place, row in enumerate(rows):
            axes.plot(row.interval(metric), [place] * 2, color="C0", alpha=0.3, linewidth=5, solid_capstyle="butt")
            axes.plot(row.scores[metric].mean(axis=1), [place] * row.seeds, "|", color="0.3", markersize=10)
            axes.plot(row.mean(metric), place, "o", color="C0")
        axes.set(xlabel=metric, ylim=(len(rows) - 0.5, -0.5), yticks=[])
    panels[0].set_yticks(range(len(rows)), [plain(marked_name(row)) for row in rows])
    figure.set_figwidth(9 + 0.08 * max(len(row.name) for row in rows))
    return figure


def plot_curves(comparison: Comparison) -> Figure:
    """Training and validation loss, faint for each seed, and their mean until the first of them stops."""
    rows = _trained(comparison)
    require(bool(rows), "none of the runs has a learning curve")
    figure = Figure((10, 3.8 + 0.12 * len(rows)), layout="constrained")
    panels = figure.subplots(1, 2)
    for axes, (key, name) in zip(panels, {"train_loss": "training", "val_loss": "validation"}.items(), strict=True):
        for number, row in enumerate(rows):
            style = {"color": f"C{number % 10}", "linestyle": ("-", "--", ":")[number // 10 % 3]}
            curves = [np.array([(point["step"], point[key]) for point in run.metrics["curve"]]) for run in row.runs]
            for curve in curves * (len(curves) > 1):
                axes.plot(*curve.T, linewidth=0.7, alpha=0.2, **style)
            shared = min(map(len, curves))
            mean = np.mean([curve[:shared] for curve in curves], axis=0)
            axes.plot(*mean.T, marker=".", markersize=4, label=plain(row.name), **style)
        tidy(axes).set(xlabel="step", ylabel=f"{name} loss")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def all_plots(comparison: Comparison) -> Iterator[tuple[str, Figure]]:
    """Each plot that the rows allow, with a name for its file."""
    yield "comparison", plot_rows(comparison)
    if _trained(comparison):
        yield "curves", plot_curves(comparison)
    for key in differing(row.settings for row in comparison.rows):
        if _lines(comparison, key) and key.replace(".", "_").isidentifier():
            yield key.replace(".", "_"), plot_sweep(comparison, key)


def save(figure: Figure, path: Path) -> None:
    with atomic.replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:], dpi=130)


def plain(label: str) -> str:
    """Matplotlib would typeset what lies between two dollar signs, and hide a label that begins with "_"."""
    return " " * label.startswith("_") + label.replace("$", r"\$")


def tidy(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return axes


def _panels(comparison: Comparison, height: float, legend: str) -> tuple[Figure, list[Axes]]:
    figure, benchmark = Figure((11, height), layout="constrained"), comparison.benchmark
    figure.suptitle(plain(f"Recall on {benchmark.data} ({benchmark.split}); {legend}"), fontsize=10)
    return figure, [tidy(axes) for axes in figure.subplots(1, len(METRICS))]


def _trained(comparison: Comparison) -> list[Row]:
    return [row for row in comparison.rows if row.runs and all(run.metrics["curve"] for run in row.runs)]


def _lines(comparison: Comparison, key: str) -> list[list[Row]]:
    lines = defaultdict(list)
    for row in comparison.rows:
        if type(row.settings.get(key)) in (int, float):
            lines[frozenset((row.settings | {key: None}).items())].append(row)
    return [sorted(rows, key=lambda row: row.settings[key]) for rows in lines.values() if len(rows) > 1]
