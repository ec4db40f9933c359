"""Whether one fit can be tested against another."""

import numpy as np

from linbook.arrays import lengths
from linbook.fits import Fit, LinearPredictor, StandardErrors
from linbook.least_squares import solve


def check_same_data(a: StandardErrors, b: StandardErrors) -> None:
    kinds = [misfit.scale if (misfit := fit.misfit) else fit.kind for fit in (a, b)]
    if kinds[0] != kinds[1]:
        raise ValueError(f"Cannot test {a.kind} against {b.kind}. Fit both alike.")
    first_rows, second_rows = (fit.specification.frame.complete for fit in (a, b))
    comparable = len(first_rows) == len(second_rows)
    if len(a.index) != len(b.index) or (
        comparable and (first_rows != second_rows).any()
    ):
        raise ValueError(
            f"The fits use different rows ({len(a.index):,} and {len(b.index):,}). "
            "Drop the rows with missing values first, and fit both to the rest."
        )
    pairs = {"responses or rows": (a.sample.y, b.sample.y)}
    if a.sample.weights is not None or b.sample.weights is not None:
        pairs["weights"] = a.sample.w, b.sample.w
    for what, (first, second) in pairs.items():
        if not np.array_equal(first, second) and (
            first.shape != second.shape or not np.allclose(first, second, 1e-12, 0)
        ):
            raise ValueError(
                f"The fits have different {what}. Fit both to the same data."
            )
    a.check_same_errors(b)


def check_nested(small: Fit, large: Fit) -> None:
    """Every mean that the small model can give must be open to the large one."""
    if not (isinstance(small, LinearPredictor) and isinstance(large, LinearPredictor)):
        return
    inner, outer = small.sample, large.sample
    place = {name: j for j, name in enumerate(large.columns)}
    if np.array_equal(inner.shift, outer.shift) and all(
        name in place and np.array_equal(column, outer.X[:, place[name]])
        for name, column in zip(small.columns, inner.X.T, strict=True)
    ):
        return
    columns = np.column_stack(
        [inner.X, np.zeros(len(inner.y)) + inner.shift - outer.shift]
    )
    # If two arbitrary mixtures of the columns lie in the large model, they all do.
    mixtures = np.random.default_rng(0).uniform(1, 2, (2, columns.shape[1]))
    root_w = np.sqrt(outer.w)
    sizes = lengths(root_w[:, None] * columns, axis=0)
    if outer.intercept:
        columns -= outer.w @ columns / outer.w.sum()
    spreads = np.maximum(lengths(root_w[:, None] * columns, axis=0), 1e-6 * sizes)
    for mixture in mixtures / np.where(spreads > 0, spreads, 1):
        target = columns @ mixture
        rest = solve(
            outer.X, target, outer.weights, intercept=outer.intercept, every_digit=False
        )
        if np.linalg.norm(root_w * rest.residuals) > 1e-7:
            raise ValueError(
                f"{small.formula} is not nested in {large.formula}, so there is no "
                "test. Compare their aic, or use cross_validate."
            )
