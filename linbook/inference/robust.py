"""Standard errors that rest on the residuals, and not on the model's variance."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from linbook.fits import Covariance, Leverage
from linbook.least_squares import weighted_factor
from linbook.messages import choose, listing, warn

AnyFit = TypeVar("AnyFit", bound=Leverage)


def robust(fit: AnyFit, kind: str = "HC3") -> AnyFit:
    r"""The same fit, with standard errors that allow the variance to differ by row.

    .. math::
        \widehat{\operatorname{Var}}(\hat\beta) =
        (X^\top X)^{-1} X^\top \operatorname{diag}(c_i e_i^2)\, X (X^\top X)^{-1}

    For ``kind`` HC0, HC1, HC2 and HC3, :math:`c_i` is 1, :math:`n / (n - p)`,
    :math:`1 / (1 - h_i)` and :math:`1 / (1 - h_i)^2`. Tests and confidence intervals
    use this covariance. A prediction interval still adds one common σ².

    >>> from linbook import datasets, lm, robust
    >>> robust(lm("dist ~ speed", datasets.load("cars"))).se.round(3).tolist()
    [5.932, 0.428]
    """
    Leverage.required(fit, "robust")
    kind = choose("kind", kind, ("HC0", "HC1", "HC2", "HC3"))
    if not fit.df_residual:
        raise ValueError("Robust errors need more rows than coefficients.")
    result = replace(fit, sandwich=partial(_sandwich, kind=kind))
    for note in result.covariance.notes[1:]:
        warn(note)
    return result


def _sandwich(fit: Leverage, kind: str) -> Covariance:
    scores = np.sqrt(fit.working_weights) * fit.pearson_residuals
    if kind == "HC1":
        scores *= np.sqrt(fit.n / fit.df_residual)
    elif kind != "HC0":
        h = fit.leverage
        if (h == 1).any():
            raise ValueError(
                f"{kind} is undefined, since the fit must pass through row "
                f'{listing(fit.index[h == 1])} (leverage 1). Use kind="HC1".'
            )
        scores /= np.sqrt(1 - h) if kind == "HC2" else 1 - h
    meat = weighted_factor(fit.solution.basis(fit.sample.X), scores**2)
    usual = fit.covariance_from(fit.solution.R_inverse @ meat.T)
    return replace(
        usual, is_robust=True, notes=(f"Standard errors are robust ({kind}).",)
    )
