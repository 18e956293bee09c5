"""Filled rating sheets as Table 3 of Li and Li 2014."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

from gistgraph.errors import GistgraphWarning, InputError
from gistgraph.reports.experiments.grid import Grid, to_csv
from gistgraph.reports.experiments.rating_answers import Answer, read_answers
from gistgraph.reports.experiments.rating_sheets import CRITERIA, FORMAT, rating_columns

_ITEM = re.compile(r"[a-z]{5}-\d+-\d+")


@dataclass(frozen=True)
class Tally:
    systems: list[str]
    ratings: dict[tuple[str, str], list[int]]
    """By system and criterion."""

    @classmethod
    def of(cls, key: Path, sheets: Sequence[Path], encoding: str | None = None) -> "Tally":
        systems, orders = _read_key(key)
        columns = rating_columns(len(systems))
        answers = [answer for sheet in sheets for answer in read_answers(sheet, columns, encoding)]
        ratings: dict[tuple[str, str], list[int]] = {pair: [] for pair in product(systems, CRITERIA)}
        for answer in _known(answers, orders, key):
            for column, pair in zip(columns, product(orders[answer.item], CRITERIA), strict=True):
                if rating := answer.rating(column):
                    ratings[pair].append(rating)
        given, asked = sum(map(len, ratings.values())), len(orders) * len(columns)
        if not given:
            raise InputError("the sheets hold no ratings")
        if given < asked:
            warnings.warn(f"{asked - given} of the {asked} ratings in the key were not given", GistgraphWarning, 2)
        return cls(systems, ratings)

    def render(self, form: str) -> str:
        """As markdown, latex or csv."""
        if form == "csv":
            records = [[*pair, len(own), *_moments(own)] for pair, own in self.ratings.items()]
            return to_csv([["system", "criterion", "ratings", "mean", "deviation"], *records])
        rows = [[name, *(_cell(self.ratings[system, name]) for system in self.systems)] for name in CRITERIA]
        note = "Mean ± standard deviation (number of ratings), from 1 (very poor) to 5 (very good)."
        grid = Grid("Manual evaluation", ["Criterion", *self.systems], rows, [note])
        return grid.latex() if form == "latex" else grid.markdown()


def _read_key(path: Path) -> tuple[list[str], dict[str, list[str]]]:
    try:
        key = json.loads(path.read_bytes())
        if key["format"] != FORMAT:
            raise ValueError(f"format {key['format']} needs another version of gistgraph")
        orders = {item: entry["systems"] for item, entry in key["items"].items()}
        if any(sorted(order) != sorted(key["systems"]) for order in orders.values()):
            raise ValueError('an item\'s systems are not those of "systems"')
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not the key.json of rating sheets ({error})") from error
    return key["systems"], orders


def _known(answers: Sequence[Answer], orders: Mapping[str, list[str]], key: Path) -> Iterator[Answer]:
    """Each item once. Rows that raters add, such as totals, are passed over."""
    seen: dict[str, str] = {}
    for answer in answers:
        if answer.item in seen:
            raise InputError(f"{answer.where}: item {answer.item} is also in {seen[answer.item]}; each counts once")
        if answer.item in orders:
            seen[answer.item] = answer.where
            yield answer
        elif _ITEM.fullmatch(answer.item):
            raise InputError(f"{answer.where}: item {answer.item} is not in {key}; is that another study's key?")
        elif any(answer.cells.values()):
            warnings.warn(f"{answer.where} has no item's code, and is left out", GistgraphWarning, stacklevel=2)


def _moments(ratings: list[int]) -> tuple[float | None, float | None]:
    return round(fmean(ratings), 6) if ratings else None, round(stdev(ratings), 6) if len(ratings) > 1 else None


def _cell(ratings: list[int]) -> str:
    return f"{' ± '.join(f'{number:.2f}' for number in _moments(ratings) if number is not None)} ({len(ratings)})"
