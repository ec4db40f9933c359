"""The times of a series, as whole numbers of steps."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from linbook.arrays import Array, Positions
from linbook.formula import Frame, as_numbers
from linbook.formula.columns import interpret, kind_of

_MILLISECONDS = {
    "day": 86_400_000,
    "hour": 3_600_000,
    "minute": 60_000,
    "second": 1000,
    "millisecond": 1,
}


class Times(NamedTuple):
    """The ``order`` that sorts the rows, and the ``gaps`` between them, in steps."""

    name: str
    step: str
    order: Positions
    gaps: Array


def read_times(frame: Frame, name: str, used: Positions) -> Times:
    """Numbers are steps already. Dates take the longest step that fits them all."""
    column = frame.columns[name][used]
    are_dates = kind_of(column) in ("dates", "durations")
    kind = kind_of(column) if are_dates else "numbers"
    times, step = as_numbers(interpret(column, name, kind), name), "1"

    def shown(row: np.intp) -> str:
        return str(frame.table([name]).iloc[used[row], 0]).removesuffix(" 00:00:00")

    if are_dates:
        zone = getattr(frame.originals[name].dtype, "tz", None)
        instants = np.rint(times * _MILLISECONDS["day"]).astype(np.int64)
        dates = pd.DatetimeIndex(instants.astype("datetime64[ms]"), tz="UTC")
        times, step = _date_steps(dates.tz_convert(zone or "UTC"))
    elif not (whole := np.isfinite(times) & np.isclose(times, times.round(), 0)).all():
        raise ValueError(
            f"{name} holds {shown(whole.argmin())}, but times must be whole numbers or "
            "dates. Count in a smaller unit, such as months in place of years."
        )
    order = np.argsort(times, kind="stable")
    gaps = np.diff(times[order].round())
    if not gaps.all():
        raise ValueError(
            f"{name} is {shown(order[gaps.argmin()])} in more than one row, but gls "
            "fits one series, with one row for each time. For groups, use mixed."
        )
    return Times(name, step, order, gaps)


def _date_steps(dates: pd.DatetimeIndex) -> tuple[Array, str]:
    """Months differ in length, and so do days when the clocks change."""
    local = dates.tz_localize(None).to_numpy("datetime64[ms]")
    months, days = local.astype("datetime64[M]"), local.astype("datetime64[D]")
    # Three days' leeway takes in the last day, or the first working day, of a month.
    if np.ptp(days - months).astype(int) <= 3 and len(np.unique(months)) == len(months):
        counts, units = months.astype(np.int64), {"year": 12, "month": 1}
    else:
        same_hour = not np.ptp(local - days)
        clock = (
            local if same_hour else dates.tz_convert(None).to_numpy("datetime64[ms]")
        )
        counts, units = clock.astype(np.int64), _MILLISECONDS
    counts -= counts.min()
    step = int(np.gcd.reduce(counts)) or 1
    unit = next(unit for unit, size in units.items() if step % size == 0)
    many = step // units[unit]
    return counts / step, f"{many} {unit}{'s' * (many > 1)}"
