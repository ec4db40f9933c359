"""Does the mean have the right form? Repeated rows can tell."""

import math

import numpy as np

from linbook.distributions import upper_f
from linbook.fits import Fit, FTest, NormalErrors
from linbook.inference.groups import group_codes
from linbook.messages import listing


def lack_of_fit(fit: Fit) -> FTest:
    r"""Test a model against one that gives each setting of the predictors its own mean.

    .. math::
        F = \frac{\sum_j n_j (\bar y_j - \hat y_j)^2 \,/\, (m - p)}
                 {\sum_j \sum_i (y_{ij} - \bar y_j)^2 \,/\, (n - m)}

    There are m settings. The denominator is *pure error*, the scatter among rows with
    the same predictors, which estimates σ² whether or not the model is right.

    >>> from linbook import datasets, lack_of_fit, lm
    >>> test = lack_of_fit(lm("len ~ dose", datasets.load("tooth_growth")))
    >>> round(test.statistic, 2), test.df, round(test.p_value, 5)
    (11.23, (1, 57), 0.00143)
    """
    fit = NormalErrors.required(fit, "lack_of_fit")
    if fit.covariance.is_robust:
        raise ValueError(
            "lack_of_fit assumes independent errors of one variance. Pass the "
            "original fit, or use anova(fit, robust(larger)) with factor(x) in larger."
        )
    rows, columns = np.flatnonzero(fit.sample.w), fit.specification.frame.columns
    setting = group_codes((columns[name] for name in fit.predictors), rows)
    m = int(setting.max()) + 1
    df = m - fit.rank, fit.n - m
    if not df[1]:
        raise ValueError(
            f"No two rows have the same {listing(fit.predictors)}, so there is no pure "
            "error. Look at the residuals, or test against a more flexible model."
        )
    if not df[0]:
        raise ValueError(
            f"The model already gives each of the {m:,} settings its own mean, so it "
            "cannot lack fit."
        )
    w, e = fit.sample.w[rows], fit.raw_residuals[rows]
    shared = (np.bincount(setting, w * e) / np.bincount(setting, w))[setting]
    lack, pure = float(w @ shared**2), float(w @ (e - shared) ** 2)
    F = (lack / df[0]) / (pure / df[1]) if pure > 1e-24 * lack else math.nan
    return FTest(F, df, float(upper_f(F, *df)))
