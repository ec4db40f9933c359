"""The IPython extension that prepares a page's kernel. It runs inside the kernel."""

import sys
import traceback
import warnings
from collections.abc import Container
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import matplotlib.font_manager  # Any note about its cache comes now, not in a cell.
import matplotlib.style
from matplotlib.figure import Figure

from linbook.site.paths import STYLE
from linbook.site.reading.svg import NARROW
from linbook.site.runner import narrow
from linbook.site.runner.blanks import with_blanks


def as_text(expression: str, namespace: dict[str, Any]) -> str:
    """The text that stands for an ``{eval}`` role."""
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        value = eval(expression, namespace)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value).replace("-", "−")
    if isinstance(value, Real) and not isinstance(value, bool):
        raise TypeError("a bare float. Round it with num, sig, pct or pval.")
    raise TypeError(f"a {type(value).__name__}, not a string or an integer.")


def _figure_files() -> list[str]:
    """The files in book/figures that the page has imported, however indirectly."""
    names = [name for name in sys.modules if name.partition(".")[0] == "figures"]
    return [file for name in names if (file := sys.modules[name].__file__)]


def _without_path(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    line: str | None = None,
) -> str:
    """A page may show a warning, which must not name a folder of this machine."""
    callers = [
        f"figures/{Path(frame.filename).name}:{frame.lineno}: "
        for frame in traceback.extract_stack()
        if frame.filename in _figure_files()
    ]
    return f"{''.join(callers[-1:])}{category.__name__}: {message}\n"


def _table_as_html(table: Any) -> str | None:
    html = table._repr_html_()
    return html and with_blanks(table, html)


def _narrow_bundle(
    figure: Figure, include: Container[str] | None = None, **_: object
) -> dict[str, str]:
    """What a figure adds to the forms in which IPython shows it."""
    if not figure.axes or (include and NARROW not in include):
        return {}
    return {NARROW: narrow.drawing(figure)}


def load_ipython_extension(shell: Any) -> None:
    matplotlib.style.use(["default", STYLE])
    matplotlib.rcParams.update(
        {
            "savefig.transparent": True,
            "svg.hashsalt": "linbook",  # Otherwise ids in an SVG are random.
        }
    )
    # A formatter would not last: IPython drops a figure's when pyplot starts.
    Figure._repr_mimebundle_ = _narrow_bundle  # type: ignore[attr-defined]
    warnings.formatwarning = _without_path
    html = shell.display_formatter.formatters["text/html"]
    for module in ("pandas", "pandas.core.frame"):  # Its name changed in pandas 3.
        html.for_type_by_name(module, "DataFrame", _table_as_html)
    formatted = shell.display_formatter.format

    def only_text(value: object, **options: Any) -> Any:
        return formatted(value, **options) if isinstance(value, str) else ({}, {})

    def show_results(shown: bool) -> str:
        """Drawing is most of a cell's time, and is wasted on one that is rerun."""
        shell.display_formatter.format = formatted if shown else only_text
        return ""

    helpers = {"_as_text": as_text, "_figure_files": _figure_files}
    shell.push(helpers | {"_show_results": show_results}, interactive=False)
