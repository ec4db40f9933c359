"""A function from the controls' values to a frame, evaluated over all of them."""

import gzip
import inspect
import math
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from linbook.teaching.explorables.controls import MAX_FRAMES, Control, Steps
from linbook.teaching.explorables.drawing import draw
from linbook.teaching.explorables.encoding import MIME_TYPE, encode
from linbook.teaching.explorables.frames import Frame

MAX_BYTES = 150_000


class Explorable:
    """An interactive figure. Call it for a frame; controls left out keep their default.

    Every frame is computed at once, so a fault is raised by the cell that holds it.
    """

    def __init__(
        self, function: Callable[..., Frame], controls: Mapping[str, Control]
    ) -> None:
        self.name = function.__name__
        self.controls = controls
        self._function = function
        self._signature = inspect.signature(function)
        self._defaults = {name: c.values[c.start] for name, c in controls.items()}
        self._check_controls()
        self._default = self()
        self.data = encode(controls, self._every_frame())
        self._check_size()

    def __call__(self, *args: Any, **kwargs: Any) -> Frame:
        given = self._signature.bind_partial(*args, **kwargs).arguments
        return self._frame(self._defaults | given)

    def __repr__(self) -> str:
        return f"<Interactive figure {self.name}>"

    def draw(self) -> Figure:
        """The default frame, as a Matplotlib figure."""
        settings = {c.label: c.texts[c.start] for c in self.controls.values()}
        return draw(self._default, settings)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # Only IPython calls this, and the library does not otherwise need it.
        from IPython.core.formatters import format_display_data

        figure = self.draw()
        forms = ["image/png", "image/svg+xml", "application/pdf"]
        images, _ = format_display_data(figure, forms)  # type: ignore[no-untyped-call]
        plt.close(figure)
        return {**images, "text/plain": repr(self), MIME_TYPE: self.data}

    def _frame(self, setting: Mapping[str, Any]) -> Frame:
        try:
            frame = self._function(**setting)
        except Exception as error:
            error.add_note(f"In the frame {self._describe(setting)}.")
            raise
        if not isinstance(frame, Frame):
            raise TypeError(f"{self._describe(setting)} must return a Frame.")
        return frame

    def _every_frame(self) -> list[Frame]:
        self._check_drag(self._default)
        fixed = self._default.fixed_parts()
        frames = []
        for values in product(*(control.values for control in self.controls.values())):
            setting = dict(zip(self.controls, values, strict=True))
            frames.append(self._frame(setting))
            for part, found in frames[-1].fixed_parts().items():
                if found != fixed[part]:
                    raise ValueError(
                        f"The {part} must be the same in every frame, but "
                        f"{self._describe(self._defaults)} has {fixed[part]} and "
                        f"{self._describe(setting)} has {found}."
                    )
        return frames

    def _check_controls(self) -> None:
        controls, parameters = self.controls, self._signature.parameters
        if not controls or controls.keys() != parameters.keys():
            raise TypeError(
                f"{self.name} needs one control for each parameter, but it has the "
                f"parameters {list(parameters)} and the controls {list(controls)}."
            )
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(f"{name} must be a Slider, Steps, Options or Resample.")
        counts = [len(control.values) for control in controls.values()]
        if math.prod(counts) > MAX_FRAMES:
            raise ValueError(
                f"{self.name} has {' × '.join(map(str, counts))} = "
                f"{math.prod(counts):,} frames, and the limit is {MAX_FRAMES:,}. "
                "Use larger steps or fewer controls."
            )

    def _check_drag(self, frame: Frame) -> None:
        sliders = [name for name, c in self.controls.items() if isinstance(c, Steps)]
        for panel in frame.panels:
            if len(panel.drag) != 2 or not set(panel.drag) <= {*sliders, None}:
                raise ValueError(
                    f"drag={panel.drag!r} must be a pair, each None or one of the "
                    f"sliders {sliders}."
                )

    def _check_size(self) -> None:
        size = len(gzip.compress(self.data.encode(), compresslevel=6))
        if size > MAX_BYTES:
            raise ValueError(
                f"{self.name} takes {size / 1000:,.0f} kB gzipped, and the limit is "
                f"{MAX_BYTES // 1000} kB. Use larger steps or fewer points; a straight "
                "line needs only its two ends."
            )

    def _describe(self, setting: Mapping[str, Any]) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in setting.items())
        return f"{self.name}({arguments})"


def explorable(**controls: Control) -> Callable[[Callable[..., Frame]], Explorable]:
    """Turn a function into an interactive figure, with a control for each parameter."""
    return lambda function: Explorable(function, controls)
