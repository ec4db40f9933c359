"""The values that each predictor takes in a reference grid."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from linbook.arrays import Array, Mask, Positions
from linbook.formula import Column, Design, Factor, Frame, Node, Scope, as_factor
from linbook.formula.columns import interpret, kind_of, read_column
from linbook.formula.factors import match_levels
from linbook.formula.values import label
from linbook.messages import listing, nearest

_LOGICAL = ("FALSE", "TRUE")
_NO_ROWS = np.zeros(0, dtype=np.intp)


class Setting(NamedTuple):
    """``values`` go into the formula, and ``labels`` into the table.

    For a factor, ``codes`` gives the level of each row of the data, and ``chosen`` the
    levels that the grid has.
    """

    values: Column
    labels: list[Any]
    codes: Positions = _NO_ROWS
    chosen: Positions = _NO_ROWS

    @property
    def is_factor(self) -> bool:
        return len(self.codes) > 0

    @property
    def of_row(self) -> Positions:
        """The position of each row's level among the values, or -1."""
        position = np.full(self.codes.max() + 1, -1)
        position[self.chosen] = np.arange(len(self.chosen))
        return position[self.codes]

    def determines(self, other: "Setting", used: Mask) -> bool:
        """Whether each level of this factor occurs with only one of the other's."""
        ours, theirs = self.codes[used], other.codes[used]
        partner = np.zeros(ours.max() + 1, dtype=np.intp)
        partner[ours] = theirs
        return bool((partner[ours] == theirs).all())


def settings_of(
    design: Design, frame: Frame, at: Mapping[str, Any] | None
) -> dict[str, Setting]:
    """A factor's levels, and a covariate's mean, unless ``at`` gives other values."""
    uses: dict[str, list[Node]] = {}
    for node in design.terms.variables:
        for name in dict.fromkeys(node.names):
            if name in frame.columns:
                uses.setdefault(name, []).append(node)
    given = read_at(at, uses)
    return {n: _setting(n, uses[n], design, frame, given.get(n)) for n in uses}


def read_at(at: object, predictors: Collection[str]) -> "dict[str, pd.Series[Any]]":
    """The distinct values that the user gives to each of some predictors."""
    if not isinstance(at := {} if at is None else at, Mapping):
        raise ValueError('at must be a dict from predictors to values, as {"x": 10}.')
    given = {}
    for name, values in at.items():
        check_predictor(name, predictors)
        series = pd.Series(list(values) if is_list_like(values) else [values])
        if series.empty or series.hasnans:
            raise ValueError(f"at needs values for {name}, with none missing.")
        given[name] = series.drop_duplicates()
    return given


def check_predictor(name: object, predictors: Collection[str]) -> None:
    if not isinstance(name, str) or name not in predictors:
        match = nearest(str(name), predictors)
        hint = f"Its predictors are: {listing(predictors, 10) or 'none'}."
        raise ValueError(
            f"The model has no predictor {name!r}. "
            + (f"Did you mean {match!r}?" if match else hint)
        )


def _setting(
    name: str,
    uses: list[Node],
    design: Design,
    frame: Frame,
    given: "pd.Series[Any] | None",
) -> Setting:
    column, scope = frame.columns[name], Scope(frame.columns, dict(design.memory))
    # Calls such as factor(x) and cut(x, 3) make levels. A comparison does not count.
    made = [
        as_factor(scope.evaluate(node), name)
        for node in uses
        if design.levels.get(node.text, _LOGICAL) != _LOGICAL and node.operands
    ]
    if made and isinstance(column, Factor):
        return _levels(name, column, as_factor(column, name), given)
    kind = kind_of(column)
    x = interpret(column, name, kind)
    if isinstance(x, Factor) or any(_is_one_to_one(x, factor) for factor in made):
        return _levels(name, column, as_factor(column, name), given)
    if given is not None:
        return Setting(read_column(given, name), given.tolist())
    if made and len(uses) == 1 == len(set(uses[0].names)):
        bands = _levels(name, column, made[0], None)
        return bands._replace(labels=list(made[0].levels))
    # As in emmeans, a number with just two values is taken for an indicator.
    low, high = x.min(), x.max()
    if low < high and ((x == low) | (x == high)).all():
        return _levels(name, column, as_factor(column, name), None)
    mean: pd.Series[Any] = pd.Series([x.mean()])
    if kind != "numbers":
        mean = pd.to_timedelta(mean, unit="D")
        mean = mean + pd.Timestamp(0) if kind == "dates" else mean
    return Setting(read_column(mean, name), mean.tolist())


def _levels(
    name: str, column: Column, factor: Factor, given: "pd.Series[Any] | None"
) -> Setting:
    """Each level is stood for by a row of the data that has it."""
    chosen = np.arange(len(factor.levels))
    if given is not None:
        asked = Factor(np.arange(len(given)), tuple(map(label, given)))
        chosen = pd.unique(match_levels(asked, list(factor.levels), name).codes)
    values = column[_examples(factor)[chosen]]
    labels: list[Any] = [factor.levels[code] for code in chosen]
    if not isinstance(values, Factor):
        whole = values.dtype.kind == "f" and (values % 1 == 0).all()
        labels = list(map(int, values) if whole else pd.Index(values))
    return Setting(values, labels, factor.codes, chosen)


def _is_one_to_one(x: Array, factor: Factor) -> bool:
    return bool((x == x[_examples(factor)][factor.codes]).all())


def _examples(factor: Factor) -> Positions:
    rows = np.zeros(len(factor.levels), dtype=np.intp)
    rows[factor.codes] = np.arange(len(factor.codes))
    return rows
