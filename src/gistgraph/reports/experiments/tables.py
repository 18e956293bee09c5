"""ROUGE tables: one to read, and one of plain numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gistgraph.errors import require
from gistgraph.evaluation.rouge import METRICS
from gistgraph.reports.experiments.comparison import Comparison
from gistgraph.reports.experiments.grid import Grid, to_csv
from gistgraph.reports.experiments.published import Published, PublishedRow
from gistgraph.reports.experiments.rows import Row

_STATISTICS = ("", " deviation", " low", " high", " p", " published")
_CSV_HEADER = ["data", "split", "clusters", "signature", "system", "seeds", "overfills", "reads references"] + [
    metric + statistic for metric in METRICS for statistic in _STATISTICS
]


@dataclass(frozen=True, eq=False)
class RougeTable:
    comparison: Comparison
    against: Row | None = None
    published: Published | None = None
    metric: str = "ROUGE-2"
    """What chooses the best row on validation."""

    def grid(self) -> Grid:
        benchmark = self.comparison.benchmark
        title = f"ROUGE recall on {benchmark.data} ({benchmark.split}, {len(benchmark.clusters)} clusters)"
        header = ["System", "Seeds", *METRICS, *["p"] * bool(self.against), *["Published"] * bool(self.published)]
        rows = [self._cells(row) for row in self.comparison.rows]
        rows += [[row.name, "", "not run", *[""] * (len(header) - 4), _figures(row)] for row in self._unmatched()]
        return Grid(title, header, rows, list(self._notes()))

    def records(self) -> Iterator[list[object]]:
        benchmark = self.comparison.benchmark
        for row in self.comparison.rows:
            record: list[object] = [benchmark.data, benchmark.split, len(benchmark.clusters), benchmark.signature]
            record += [row.name, row.seeds, row.overfills, row.reads_references]
            printed = dict(zip(METRICS, own.recall, strict=False)) if (own := self._counterpart(row)) else {}
            for metric in METRICS:
                p = self._p_values.get(row, {}).get(metric)
                numbers = (row.mean(metric), row.deviation(metric), *row.interval(metric), p, printed.get(metric))
                record += [None if number is None else round(number, 6) for number in numbers]
            yield record

    def _repr_markdown_(self) -> str:
        return self.grid().markdown()

    @cached_property
    def _p_values(self) -> dict[Row, dict[str, float]]:
        if not self.against:
            return {}
        others = [row for row in self.comparison.rows if row is not self.against]
        return {row: {metric: row.p_value(self.against, metric) for metric in METRICS} for row in others}

    def _counterpart(self, row: Row) -> PublishedRow | None:
        return self.published.beside(row.settings) if self.published else None

    def _unmatched(self) -> list[PublishedRow]:
        matched = [self._counterpart(row) for row in self.comparison.rows]
        return [row for row in self.published.rows if row not in matched] if self.published else []

    def _cells(self, row: Row) -> list[str]:
        cells = [marked_name(row), str(row.seeds) if row.runs else "", *(_score(row, metric) for metric in METRICS)]
        if self.against:
            cells.append(
                " / ".join("<0.001" if p < 0.001 else f"{p:.3f}" for p in self._p_values.get(row, {}).values())
            )
        if self.published:
            cells.append(_figures(own) if (own := self._counterpart(row)) else "")
        return cells

    def _notes(self) -> Iterator[str]:
        benchmark, rows = self.comparison.benchmark, self.comparison.rows
        spread = " ± standard deviation over seeds" if any(row.seeds > 1 for row in rows) else ""
        yield f"Mean{spread} (95% bootstrap interval over clusters)."
        if any(row.overfills for row in rows):
            yield "† Fills past the word limit and lets ROUGE cut."
        if any(row.reads_references for row in rows):
            yield "‡ Reads the references: an upper bound, not a system."
        if self.against:
            yield f"p: two-sided paired permutation test against {self.against.name}, for each metric, uncorrected."
        if self.published:
            caution = "" if self.published.data == benchmark.data else " That is other data: do not compare them."
            yield f"Published: {self.published.source}, on {self.published.data}, by metric.{caution}"
        if len(rows) > 1 and (best := self.comparison.best(self.metric)):
            yield f"Best on validation by {self.metric}: {best.name}"
        yield f"Signature: {benchmark.signature}"


def rouge_tables(
    comparisons: Sequence[Comparison], against: str | None = None, published: str | None = None, metric: str = "ROUGE-2"
) -> list[RougeTable]:
    """`against` names a row or its folder, and `published` a table of published.toml."""
    require(metric in METRICS, f"the metric must be one of {', '.join(METRICS)}")
    bases = [comparison.find(against) if against else None for comparison in comparisons]
    names = ", ".join(repr(row.name) for comparison in comparisons for row in comparison.rows)
    require(not against or any(bases), f"{against!r} is not one row; choose from {names}")
    figures = Published.named(published) if published else None
    return [RougeTable(comparison, base, figures, metric) for comparison, base in zip(comparisons, bases, strict=True)]


def render(tables: Sequence[RougeTable], form: str) -> str:
    """As markdown, latex or csv."""
    if form == "csv":
        return to_csv([_CSV_HEADER, *(record for table in tables for record in table.records())])
    return "\n".join(table.grid().latex() if form == "latex" else table.grid().markdown() for table in tables)


def marked_name(row: Row) -> str:
    return f"{row.name} {'†' * row.overfills}{'‡' * row.reads_references}".strip()


def _score(row: Row, metric: str) -> str:
    deviation, (low, high) = row.deviation(metric), row.interval(metric)
    return f"{row.mean(metric):.2f}{'' if deviation is None else f' ± {deviation:.2f}'} ({low:.1f}–{high:.1f})"


def _figures(row: PublishedRow) -> str:
    return " / ".join(f"{recall:.2f}" for recall in row.recall)
