"""The reference grid: every combination of levels, with each covariate at its mean.

An adjusted mean is an average of predictions on this grid, so it is l'b, where l is the
same average of rows of the design matrix. The whole grid can be vast, and is never
made: a term's columns depend only on its own predictors, so each term is averaged over
a small grid of those.
"""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linbook.arrays import Array, Mask, Positions
from linbook.fits import LinearPredictor
from linbook.formula import Design, Frame, Node
from linbook.inference.comparisons.settings import Setting, check_predictor, settings_of
from linbook.messages import listing

MOST_POINTS = 100_000

# For each of some points, the position of each predictor among its settings.
Points = dict[str, Positions]


@dataclass(frozen=True)
class ReferenceGrid:
    """``nests`` names the factors, if any, within which each factor is nested.

    ``offset`` is the offset's mean, or None if it is to be worked out on the grid.
    """

    design: Design
    settings: dict[str, Setting]
    nests: dict[str, list[str]]
    used: Mask
    offset: float | None

    @classmethod
    def of(cls, fit: LinearPredictor, at: Mapping[str, Any] | None) -> "ReferenceGrid":
        design, used = fit.design, fit.sample.w > 0
        settings = settings_of(design, fit.specification.frame, at)
        is_set = any(n in (at or {}) for n in _names_in(design.terms.offsets, settings))
        offset = None if is_set else float(np.mean(fit.sample.shift))
        return cls(design, settings, _find_nests(design, settings, used), used, offset)

    def with_nests(self, names: Iterable[str]) -> list[str]:
        """A level of a nested factor means nothing without the factors around it."""
        names = list(names)
        outer = [outer for name in names for outer in self.nests.get(name, [])]
        return list(dict.fromkeys([*names, *outer]))

    def points(self, names: Sequence[str]) -> Points:
        """Every combination, the first changing fastest, but for empty nests."""
        points: Points = {}
        count = 1
        # Outer factors go in first, so that empty nests never pile up.
        for name in sorted(names, key=lambda name: len(self.nests.get(name, []))):
            size = len(self.settings[name].labels)
            if count * size > MOST_POINTS * (100 if name in self.nests else 1):
                raise ValueError(
                    f"{listing(names)} have over {MOST_POINTS:,} combinations. Name "
                    "fewer predictors, or choose some of their values with at=."
                )
            points = {other: np.repeat(at, size) for other, at in points.items()}
            points[name] = np.tile(np.arange(size), count)
            occurs = self._occurs(name, points)
            points = {other: at[occurs] for other, at in points.items()}
            count = int(occurs.sum())
        order = np.argsort(self.key(names[::-1], points))
        return {name: points[name][order] for name in names}

    def average(self, shown: Points) -> tuple[Array, Array]:
        """Design rows and offsets at some points, averaged over other predictors."""
        design, count = self.design, _count(shown)
        terms = [*design.terms.terms, design.terms.offsets]
        grids = [self.points(self.with_nests(self.names_in(term))) for term in terms]
        X, offsets = design.encode(self._frame(grids))
        L, start, owner = np.ones((count, X.shape[1])), 0, design.term_of_column
        for place, grid in enumerate(grids[:-1]):
            own, end = owner == place, start + _count(grid)
            L[:, own], start = self._average(X[start:end, own], grid, shown), end
        if self.offset is not None or offsets is None:
            return L, np.full(count, self.offset)
        return L, self._average(offsets[start:, None], grids[-1], shown)[:, 0]

    @property
    def predictors(self) -> list[str]:
        """Those that matter: not the columns of an offset that is held at its mean."""
        terms = self.design.terms
        held = () if self.offset is None else terms.offsets
        return self.names_in(node for node in terms.variables if node not in held)

    def columns_meant(self, names: object) -> list[str]:
        """One predictor or several, perhaps written as terms, such as factor(dose)."""
        terms = self.design.terms
        written = dict(zip(terms.labels, terms.terms, strict=True))
        written |= {node.text: (node,) for node in terms.variables}
        found: list[str] = []
        for name in names if isinstance(names, list | tuple) else [names]:
            if isinstance(name, str) and name in written and name not in self.settings:
                found += self.names_in(written[name])
            elif name is not None:
                check_predictor(name, self.predictors)
                found.append(str(name))
        return list(dict.fromkeys(found))

    def names_in(self, term: Iterable[Node]) -> list[str]:
        return _names_in(term, self.settings)

    def _average(self, values: Array, grid: Points, shown: Points) -> Array:
        """Levels count equally, and so do the levels within each nest."""
        weights = np.ones(len(values))
        for name in grid.keys() - shown.keys():
            nest = self.key(self.nests.get(name, []), grid)
            with_level = self.key([*self.nests.get(name, []), name], grid)
            first = np.unique(with_level, return_index=True)[1]
            weights /= np.bincount(nest[first])[nest]
        shared = [name for name in grid if name in shown]
        source, target = self.key(shared, grid), self.key(shared, shown)
        size = max(source.max(initial=0), target.max()) + 1
        sums = np.zeros((size, values.shape[1]))
        np.add.at(sums, source, weights[:, None] * values)
        # The weights fall short if a whole nest is empty, and then there is no mean.
        sums[np.bincount(source, weights, size) < 1 - 1e-9] = np.nan
        return sums[target]

    def key(self, names: Sequence[str], points: Points) -> Positions:
        """One number for each combination of some predictors."""
        if not names:
            return np.zeros(_count(points), dtype=np.intp)
        sizes = [len(self.settings[name].labels) for name in names]
        return np.asarray(np.ravel_multi_index([points[n] for n in names], sizes))

    def _occurs(self, name: str, points: Points) -> Mask:
        """Whether the data have each point's level of a factor in that point's nest."""
        if name not in self.nests:
            return np.ones(_count(points), dtype=bool)
        names = self.with_nests([name])
        rows = {name: self.settings[name].of_row for name in names}
        chosen = self.used & (np.min(list(rows.values()), axis=0) >= 0)
        seen = self.key(names, {name: at[chosen] for name, at in rows.items()})
        return np.isin(self.key(names, points), seen)

    def _frame(self, grids: list[Points]) -> Frame:
        """The grids, one below another. A predictor that a grid lacks has no effect."""
        columns = {
            name: setting.values[
                np.concatenate([g.get(name, np.zeros(_count(g), int)) for g in grids])
            ]
            for name, setting in self.settings.items()
        }
        n = sum(map(_count, grids))
        return Frame({}, columns, None, np.ones(n, bool), pd.RangeIndex(n), 0, {})


def _count(points: Points) -> int:
    return next(map(len, points.values()), 1)


def _names_in(term: Iterable[Node], known: Mapping[str, Setting]) -> list[str]:
    return list(dict.fromkeys(n for node in term for n in node.names if n in known))


def _find_nests(
    design: Design, settings: dict[str, Setting], used: Mask
) -> dict[str, list[str]]:
    """b is nested in a if the data say so, or if the formula never has b without a."""
    terms = [set(_names_in(term, settings)) for term in design.terms.terms]
    in_terms = set().union(*terms)
    factors = {n: s for n, s in settings.items() if s.is_factor and n in in_terms}

    def needs(inner: str, outer: str) -> bool:
        return all(outer in term for term in terms if inner in term)

    nests: dict[str, list[str]] = {name: [] for name in factors}
    for inner, outer in itertools.permutations(factors, 2):
        written = needs(inner, outer) and not needs(outer, inner)
        if not _within(outer, inner, nests) and (
            written or factors[inner].determines(factors[outer], used)
        ):
            nests[inner].append(outer)
    return {
        inner: [outer for outer in factors if _within(inner, outer, nests)]
        for inner in factors
        if nests[inner]
    }


def _within(inner: str, outer: str, nests: dict[str, list[str]]) -> bool:
    return any(name == outer or _within(name, outer, nests) for name in nests[inner])
