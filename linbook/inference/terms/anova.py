"""Analysis of variance and of deviance: testing terms, and comparing models."""

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from linbook.arrays import Array
from linbook.distributions import is_infinite, upper_f
from linbook.fits import Addition, Fit, FTest, LinearPredictor, Misfit, StandardErrors
from linbook.inference.terms.additions import additions, difference
from linbook.inference.terms.nesting import check_nested, check_same_data
from linbook.messages import choose
from linbook.tables import labels, table, untested


def anova(*fits: Fit, type: int = 1) -> pd.DataFrame:
    r"""Test each term of one fit, or compare nested fits of the same rows.

    .. math::
        F = \frac{(\mathrm{SSE}_{\text{small}} - \mathrm{SSE}_{\text{large}}) / q}
                 {\mathrm{SSE}_{\text{full}} / (n - p)}

    With one fit there is a row for each term that adds something, and then one for
    the residuals. ``type`` says what a term is added to:

    1. the terms before it in the formula;
    2. every term that does not contain it;
    3. every other term, with factors coded to sum to zero.

    With several fits there is a row for each, which tests it against the row above.

    For glm and multinomial, the fall in deviance takes the place of a sum of squares.
    The statistic is then χ², or F if the dispersion is estimated. After
    :func:`robust`, the statistic is Wald's, with the sandwich covariance.

    >>> from linbook import anova, datasets, lm
    >>> anova(lm("len ~ supp + dose", datasets.load("tooth_growth"))).round(3)
               df    sum_sq   mean_sq  statistic  p_value
    supp        1   205.350   205.350     11.447    0.001
    dose        1  2224.304  2224.304    123.989    0.000
    Residuals  57  1022.555    17.940        NaN      NaN
    """
    type = choose("type", type, (1, 2, 3))
    if not fits or not all(isinstance(fit, Fit) for fit in fits):
        raise ValueError(
            "anova takes a fitted model, such as lm(formula, data), or several. "
            "Write anova(fit, type=2), or anova(small, large)."
        )
    tested = [StandardErrors.required(fit, "anova") for fit in fits]
    if len(tested) > 1:
        if type != 1:
            raise ValueError("type applies to the terms of one fit. Leave it out here.")
        return _compare(tested)
    if not isinstance(fit := tested[0], LinearPredictor):
        raise ValueError(
            f"A fit from {fit.kind} has no terms. Compare two: anova(small, large)."
        )
    return term_table(fit, fit.misfit, additions(fit, type))


def term_table(
    fit: LinearPredictor, misfit: Misfit | None, terms: Iterable[tuple[str, Addition]]
) -> pd.DataFrame:
    """A row for each term that adds something, then any row for the residuals."""
    adding = {label: term for label, term in terms if len(term.directions)}
    names = tuple(adding)
    if misfit is None:
        tests = _wald_columns(
            _wald(fit, a.directions, a.assumed) for a in adding.values()
        )
        return pd.DataFrame(tests, labels(names))
    falls = [*map(misfit.fall, adding.values()), (fit.df_residual, misfit.value)]
    df, fall = np.array(falls).T
    F, df_error = misfit.f_ratio(df, fall), misfit.df
    if fit.covariance.is_robust:
        F[:-1] = [
            _wald(fit, a.directions, a.assumed).statistic for a in adding.values()
        ]
        df_error = fit.covariance.df
    F[-1] = math.nan
    columns = {
        "df": df.astype(int),
        **misfit.columns(df, fall),
        **_tests(F, df, df_error),
    }
    result = pd.DataFrame(columns, labels((*names, "Residuals")), copy=False)
    return untested(result, ["Residuals"])


def _compare(fits: Sequence[StandardErrors]) -> pd.DataFrame:
    pairs = [
        sorted(pair, key=lambda fit: fit.rank) for pair in itertools.pairwise(fits)
    ]
    for small, large in pairs:
        check_same_data(small, large)
        check_nested(small, large)
    rows = pd.RangeIndex(1, len(fits) + 1)
    idle = [1, *(n for n, (a, b) in enumerate(pairs, 2) if a.rank == b.rank)]
    misfits = [misfit for fit in fits if (misfit := fit.misfit)]
    if not misfits:
        tests = _wald_columns(itertools.starmap(_wald_between, pairs))
        return untested(pd.DataFrame(tests, rows[1:]).reindex(rows), idle)

    df_residual = np.array([fit.df_residual for fit in fits])
    values = np.array([misfit.value for misfit in misfits])
    df, fall = (np.append(np.nan, a[:-1] - a[1:]) for a in (df_residual, values))
    largest = misfits[df_residual.argmin()]
    F, df_error = largest.f_ratio(df, fall), largest.df
    if any(fit.covariance.is_robust for fit in fits):
        errors = [large.covariance for _, large in pairs]
        if not all(e.is_robust and e.notes[0] == errors[0].notes[0] for e in errors):
            raise ValueError(
                "A test uses the larger fit's standard errors. Apply robust to every "
                "fit in the same way, or to none."
            )
        F[1:] = [_wald_between(small, large).statistic for small, large in pairs]
        df_error = min(e.df for e in errors)
    columns = {largest.heading: values, "df": df, largest.fall_heading: fall}
    columns |= _tests(F, abs(df), df_error)
    result = table(np.column_stack(list(columns.values())), rows, list(columns))
    result.insert(0, "df_residual", df_residual)
    return untested(result, idle)


def _tests(F: Array, df: Array, df_error: Array | float) -> dict[str, Array]:
    """F or, if no variance was estimated, χ², and the p-value."""
    statistic = F * df if is_infinite(df_error) else F
    return {"statistic": statistic, "p_value": upper_f(F, df, df_error)}


def _wald(
    fit: LinearPredictor, directions: Array, assumed: Array, null: Array | float = 0
) -> FTest:
    """Test that the effects along some directions are those of ``null``."""
    both, solution = np.vstack([assumed, directions]), fit.solution
    departures = both @ (solution.effects - null)
    return fit.covariance.wald(both @ solution.coordinates, departures, len(assumed))


def _wald_between(small: Fit, large: Fit) -> FTest:
    large = LinearPredictor.required(large, "A comparison with robust errors")
    directions, null = difference(small, large)
    return _wald(large, directions, directions[:0], null)


def _wald_columns(tests: Iterable[FTest]) -> dict[str, Array]:
    F, df, df_error = np.reshape([(F, *df) for F, df, _ in tests], (-1, 3)).T
    return {"df": df.astype(int), "df_error": df_error, **_tests(F, df, df_error)}
