"""Pictures of slopes: where one comes from, and how a penalty shrinks them all."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from linbook.fits import Fit, Leverage, LinearPredictor
from linbook.messages import suggestion
from linbook.models.penalized import PenalizedFit
from linbook.plots.style import (
    GREY,
    ORANGE,
    given_or_new,
    group_style,
    legend,
    literal,
    points,
)

MOST_NAMED = 6


def added_variable(fit: Fit, name: str, ax: Axes | None = None) -> Axes:
    r"""The response against one column, with the other columns taken out of both.

    .. math:: e_{y \mid \text{others}} = \hat\beta_j\, e_{x_j \mid \text{others}} + e

    ``name`` is a coefficient's. The line has that coefficient for its slope, and the
    model's own residuals. For a GLM, the response is the working one of the last step.

    >>> from linbook import datasets, lm, plots
    >>> fit = lm("sat ~ expend + frac", datasets.load("sat"))
    >>> plots.added_variable(fit, "expend").get_xlabel()
    'expend, given the others'
    """
    linear = LinearPredictor.required(fit, "plots.added_variable")
    fit = Leverage.required(fit, "plots.added_variable")
    if name not in fit.names:
        hint = suggestion(name, fit.names)
        raise ValueError(f"The fit has no coefficient {name!r}. {hint}")
    j, solution, used = fit.names.index(name), fit.solution, fit.sample.w > 0
    if np.isnan(slope := linear.combine(np.eye(len(fit.names))[[j]]).item()):
        raise ValueError(f"{name} is aliased, so the others leave nothing of it.")
    # Row j of R⁻¹ points along the part of column j that the others miss.
    row = solution.root[j]
    x = (solution.basis(fit.sample.X) @ row / (row @ row))[used]
    ax = points(x, slope * x + fit.working_residuals[used], ax)
    ax.axline((0, 0), slope=slope, color=ORANGE)
    for label, variable in ((ax.set_xlabel, name), (ax.set_ylabel, fit.y.name)):
        label(f"{literal(variable)}, given the others".replace("`", ""))
    return ax


def path(fit: PenalizedFit, ax: Axes | None = None) -> Axes:
    r"""Each slope of a ridge or lasso fit, as the penalty grows.

    .. math:: s_j \hat\beta_j(\lambda) \text{ against } \lambda

    Multiplying by the columns' standard deviations lets the slopes be compared. An
    upright line marks the fit's penalty, and the six largest slopes there are named.

    >>> from linbook import datasets, lasso, plots
    >>> fit = lasso("sat ~ expend + salary + frac", datasets.load("sat"))
    >>> plots.path(fit).get_xlabel()
    'Penalty'
    """
    fit = PenalizedFit.required(fit, "plots.path")
    X, w = fit.sample.X, fit.sample.w
    spread = np.sqrt(np.average((X - np.average(X, 0, w)) ** 2, 0, w))
    first = int(fit.sample.intercept)
    slopes = (fit.path * spread).iloc[:, first:]
    # Leave out the long run, at each end, over which nothing moves.
    shifts = [(slopes - end).abs().max(axis=1) for end in slopes.to_numpy()[[0, -1]]]
    moving = slopes.index[np.minimum(*shifts) >= shifts[0].max() / 200]
    shown = [*moving, fit.penalty or slopes.index[-1]]
    slopes = slopes[(slopes.index >= min(shown) / 3) & (slopes.index <= 3 * max(shown))]
    sizes = abs(fit.estimate * spread)[first:] + 1e-9 * slopes.abs().mean().to_numpy()
    order = np.argsort(-sizes)
    ax = given_or_new(ax)
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
    if len(rest := order[MOST_NAMED:]):
        ax.plot(slopes.iloc[:, rest], color=GREY, linewidth=0.7, alpha=0.6)
    lines: list[Line2D] = []
    for rank, j in enumerate(order[:MOST_NAMED]):
        color, marker, dash = group_style(rank)
        style = {"color": color, "ls": dash, "marker": marker, "markersize": 4}
        lines += ax.plot(slopes.iloc[:, j], markevery=(0.03 * rank, 0.2), **style)  # type: ignore[arg-type]
    if fit.penalty:
        ax.axvline(fit.penalty, color=GREY, linewidth=1, linestyle=":")
    ax.set(xscale="log", xlabel="Penalty", ylabel="Slope × standard deviation")
    legend(ax, lines, [literal(slopes.columns[j]) for j in order[:MOST_NAMED]], [])
    return ax
