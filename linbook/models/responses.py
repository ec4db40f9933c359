"""The left side of a formula, read as each kind of model needs it."""

import numpy as np

from linbook.arrays import Array
from linbook.formula import (
    MOST_COLUMNS,
    Factor,
    Matrix,
    Specification,
    as_factor,
    as_numbers,
)
from linbook.formula.factors import match_levels
from linbook.messages import listing, shorten
from linbook.models.families import Family

MOST_OUTCOMES = 100


def numeric_response(specification: Specification) -> Array:
    value, name = specification.response(), specification.left.text
    if isinstance(value, Matrix):
        raise ValueError(
            f"The response {name} has several columns. Fit one at a time or, for "
            'successes and failures, use glm with family="binomial".'
        )
    if isinstance(value, Factor) and value.kind != "logical":
        raise ValueError(
            f"The response {name} holds labels ({listing(value.used_levels(), 3)}). "
            'Use glm with family="binomial" for two outcomes, or multinomial for more.'
        )
    return as_numbers(value, name)


def binomial_response(
    specification: Specification, like: Specification | None = None
) -> tuple[Array, Array | None, str | None]:
    """The proportion of successes, any numbers of trials, and any name for success.

    New rows take their two outcomes from the rows that they are ``like``.
    """
    value, name = specification.response(), specification.left.text
    if isinstance(value, Matrix):
        if len(value.labels) != 2 or (value.columns < 0).any():
            raise ValueError(
                f"{name} must be cbind(successes, failures), with no negative count."
            )
        trials = value.columns.sum(axis=1)
        return value.columns[:, 0] / np.where(trials > 0, trials, 1), trials, None
    if not isinstance(value, Factor):
        return value, None, "1" if ((value == 0) | (value == 1)).all() else None
    if value.kind == "logical":
        return as_numbers(value, name), None, "TRUE"
    outcomes = as_factor(value, name)
    if like:
        outcomes = match_levels(
            outcomes, list(as_factor(like.response(), name).levels), name
        )
    if len(outcomes.levels) != 2:
        raise ValueError(
            f"A binomial response needs two outcomes, but {name} has "
            f"{listing(outcomes.levels)}. Model one of them, as in "
            f'{name} == "{outcomes.levels[-1]}", or use multinomial.'
        )
    return outcomes.codes.astype(float), None, outcomes.levels[1]


def check_range(y: Array, family: Family, name: str) -> None:
    low, high = family.limits
    positive = family.name in ("gamma", "exponential")
    wrong = y[(y <= low if positive else y < low) | (y > high)]
    if len(wrong):
        need = "positive" if positive else "zero or more"
        cure = "Correct those rows, or choose another family."
        if family.counts_successes:
            need = "from 0 to 1"
            cure = f"Write cbind(successes, failures), or factor({name}) for two codes."
        raise ValueError(
            f"{name} holds {wrong[0]:g}, but a {family.name} response is {need}. {cure}"
        )


def multinomial_response(
    specification: Specification, p: int
) -> tuple[tuple[str, ...], Array]:
    """The outcomes' names, and the count of each in every row."""
    value, name = specification.response(), specification.left.text
    if isinstance(value, Matrix):
        if (value.columns < 0).any() or not value.columns.any():
            raise ValueError(
                f"{name} must hold counts, none negative and not all zero."
            )
        _check_outcomes(len(value.labels), p, name)
        names = [text or str(k) for k, text in enumerate(value.labels, start=1)]
        return tuple(names), value.columns
    factor = as_factor(value, name)
    _check_outcomes(len(factor.levels), p, name)
    return factor.levels, np.eye(len(factor.levels))[factor.codes]


def _check_outcomes(count: int, p: int, name: str) -> None:
    most = min(MOST_OUTCOMES, MOST_COLUMNS // max(p, 1) + 1)
    if not 2 <= count <= most:
        raise ValueError(
            f"With these predictors, the response needs from 2 to {most} outcomes, but "
            f"{shorten(name)} has {count:,}. For a measurement, use lm."
        )
