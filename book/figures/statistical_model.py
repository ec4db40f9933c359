"""The figures of statistical-model.md."""

import numpy as np
from scipy import stats

from figures import Array
from linbook import SimpleModel, lm, plots
from linbook.teaching import (
    Area,
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Polygon,
    Resample,
    Segments,
    Slider,
    Steps,
    explorable,
    num,
)


def departures(service: Array) -> dict[str, Array]:
    """Four ways for salaries to lie about the line, none of them the model's."""
    draw = np.random.default_rng(12)
    shocks = draw.normal(size=(3, len(service)))
    drifting = [shocks[2, 0]]
    for shock in shocks[2, 1:]:
        drifting.append(0.92 * drifting[-1] + np.sqrt(1 - 0.92**2) * shock)
    return {
        "(a) The mean is curved": 8 - 0.95 * (service - 5) ** 2 + 3 * shocks[0],
        "(b) The variance grows": (0.5 + 1.1 * service) * shocks[1],
        "(c) The errors are dependent": 7 * np.array(drifting),
        "(d) The errors are skewed": 11 * (draw.gamma(0.6, size=len(service)) - 0.6),
    }


def four_failures() -> None:
    """Four companies, each of which breaks one assumption."""
    service = np.linspace(0, 10, 80)
    grid = plots.panels(
        2,
        2,
        height=5.0,
        sharex=True,
        sharey=True,
        gridspec_kw={"hspace": 0.06, "wspace": 0.04},
    )
    for ax, (title, departure) in zip(
        grid.flat, departures(service).items(), strict=True
    ):
        plots.points(service, 50 + 5 * service + departure, ax, s=13, alpha=0.75)
        ax.plot([0, 10], [50, 100], color=plots.INK, linestyle="--", lw=1.2)
        ax.set(title=title, xlabel="Years of service", ylabel="Salary (\\$1,000)")
        ax.label_outer()


def normal_curve() -> Explorable:
    """A normal density, shaded within one standard deviation of its mean."""
    steps = np.linspace(-4, 4, 81)
    bell, middle = stats.norm.pdf(steps), abs(steps) < 1.01

    @explorable(
        mean=Slider("Mean", -2, 2, step=0.5, value=1.5),
        sigma=Slider("Standard deviation", 0.3, 2, step=0.1, value=0.5),
    )
    def frame(mean: float, sigma: float) -> Frame:
        at, height = mean + sigma * steps, bell / sigma
        below, above = stats.norm.cdf(mean + sigma * np.array([-1, 1]), mean, sigma)
        return Frame(
            Panel(
                Axis("Value", -6, 6),
                Axis("Density", 0, 1.4),
                Line(steps, bell, color="grey", dashed=True, label="Standard normal"),
                Area(at[middle], 0, height[middle], color="blue"),
                Line(at, height, color="blue", label="Your curve"),
                aspect=0.5,
            ),
            readouts={
                "Height of the peak": num(height.max(), 2),
                "Shaded area": num(above - below, 3),
            },
        )

    return frame


def cross_sections() -> Explorable:
    """The distribution of salary at each length of service."""
    reach = np.linspace(-3.2, 3.2, 49)
    profile = stats.norm.pdf(reach)

    def sideways(truth: SimpleModel, at: float) -> tuple[Array, Array]:
        """A density on its side, with a break after it."""
        return (
            np.append(at + 14 * profile / truth.sigma, np.nan),
            np.append(truth.mean(at) + truth.sigma * reach, np.nan),
        )

    @explorable(
        years=Slider("Years of service", 0, 10, step=0.5, value=5),
        sigma=Slider("σ (thousands of dollars)", 2.5, 7, step=0.5, value=4),
    )
    def frame(years: float, sigma: float) -> Frame:
        truth = SimpleModel(intercept=50, slope=5, sigma=sigma)
        posts = np.linspace(0, 10, 5)
        centre = truth.mean(years)
        lower, upper = 1000 * (centre - 2 * sigma), 1000 * (centre + 2 * sigma)
        out, pay = (side[:-1] for side in sideways(truth, years))
        return Frame(
            Panel(
                Axis("Years of service", -0.5, 12.5),
                Axis("Salary (thousands of dollars)", 25, 125),
                Segments(
                    posts,
                    truth.mean(posts) - 3.2 * sigma,
                    posts,
                    truth.mean(posts) + 3.2 * sigma,
                    color="grey",
                    width=0.4,
                ),
                Line(
                    *np.hstack([sideways(truth, at) for at in posts]),
                    color="grey",
                    width=0.7,
                ),
                Line([0, 12], truth.mean([0, 12]), color="ink", dashed=True),
                Polygon(out, pay, color="blue"),
                Line(out, pay, color="blue"),
                Points(years, centre, color="ink"),
                aspect=0.7,
            ),
            readouts={
                "Conditional mean": "$" + num(1000 * centre),
                "About 95% earn": f"${num(lower)} to ${num(upper)}",
            },
        )

    return frame


def salary_interval(in_thousands: SimpleModel) -> Explorable:
    """The probability of an interval of salaries, as an area."""
    pay_at = {years: in_thousands.distribution(years) for years in (4, 5, 6)}
    pay_grid = np.linspace(55, 95, 81)
    density_at = {years: pay.pdf(pay_grid) for years, pay in pay_at.items()}
    area_at = {years: pay.cdf(pay_grid) for years, pay in pay_at.items()}

    @explorable(
        one=Slider("One end (thousands)", 57, 93, step=2, value=71),
        other=Slider("Other end (thousands)", 57, 93, step=2, value=79),
        years=Steps("Years of service", pay_at, value=5),
    )
    def frame(one: float, other: float, years: int) -> Frame:
        low, high = sorted([one, other])
        inside = (low <= pay_grid) & (pay_grid <= high)
        density = density_at[years][inside]
        return Frame(
            Panel(
                Axis("Salary (thousands of dollars)", 55, 95),
                Axis("Density (per thousand dollars)", 0, 0.11),
                Area(pay_grid[inside], 0, density, color="blue"),
                Segments(
                    [low, high],
                    0,
                    [low, high],
                    density[[0, -1]],
                    color="blue",
                    width=0.7,
                ),
                Line(pay_grid, density_at[years], color="blue"),
                aspect=0.5,
            ),
            readouts={
                "Interval": f"${num(1000 * low)} to ${num(1000 * high)}",
                "Probability": num(np.ptp(area_at[years][inside]), 4),
            },
        )

    return frame


def fresh_sample() -> Explorable:
    """A simulated survey, with its fitted line and the true one."""

    @explorable(
        n=Steps("Employees", [10, 30, 100, 300], value=10),
        sigma=Steps("σ (dollars)", [1_000, 4_000, 8_000, 12_000], value=8_000),
        seed=Resample(10),
    )
    def frame(n: int, sigma: float, seed: int) -> Frame:
        truth = SimpleModel(intercept=50, slope=5, sigma=sigma / 1000)
        sample = truth.simulate(np.linspace(0, 20, n), seed=seed + 10)
        start, rise = lm("y ~ x", sample).coef
        ends = np.array([0, 20])
        return Frame(
            Panel(
                Axis("Years of service", -0.5, 20.5),
                Axis("Salary (thousands of dollars)", 0, 200),
                Points(
                    sample["x"], sample["y"], size=1 if n < 100 else 0.7, opacity=0.7
                ),
                Line(ends, start + rise * ends, color="orange", label="Fitted line"),
                Line(
                    ends, truth.mean(ends), color="ink", dashed=True, label="True line"
                ),
            ),
            readouts={
                "Estimated intercept": "$" + num(1000 * start),
                "Estimated slope": f"${num(1000 * rise)} a year",
            },
        )

    return frame
