"""The figures of refresher.md."""

import numpy as np
from scipy import stats

from linbook import (
    plots,
)
from linbook.teaching import num, pct


def middle_of_the_normal() -> None:
    """The standard normal density, with its middle 95% shaded."""
    z = stats.norm(0, 1)
    ax = plots.panels(height=2.5)
    along, edge = np.linspace(-3.6, 3.6, 361), z.ppf(0.975)
    middle = np.linspace(-edge, edge, 200)
    ax.plot(along, z.pdf(along))
    ax.fill_between(middle, z.pdf(middle), alpha=0.2, lw=0)
    ax.text(0, 0.14, pct(z.cdf(edge) - z.cdf(-edge)), ha="center")
    for side in (-1, 1):
        ax.annotate(
            pct(z.sf(edge), 1),
            (side * 2.25, 0.012),
            (side * 2.9, 0.11),
            ha="center",
            arrowprops={"arrowstyle": "-", "color": plots.GREY},
        )
    ax.set_xticks([-edge, 0, edge], [num(-edge, 2), "0", num(edge, 2)])
    ax.set(xlabel="Standard deviations from the mean", ylabel="Density", ylim=(0, None))
