"""When to stop iterating, and what to say if there is no maximum."""

import math
from dataclasses import dataclass, field

import numpy as np

from linbook.arrays import Array, Positions
from linbook.messages import listing

MOST_ITERATIONS = 200
MOST_HALVINGS = 200
STALLED, SETTLED = 1e-10, 1e-16


@dataclass
class Progress:
    """Decides when Newton's method has finished, and whether it has succeeded.

    Under separation the deviance stops falling, while rows that are already
    predicted perfectly march on in a direction that leaves all other rows still.
    """

    iterations: int = 0
    converged: bool = False
    separated: bool = False
    at_edge: bool = False
    drifting: Positions = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    _least_gain: float = math.inf
    _setbacks: int = 0
    _drifts: int = 0

    def finished(
        self, gain: float, step: Array, y: Array, mu: Array, limits: tuple[float, float]
    ) -> bool:
        """Judge a step in the linear predictor, which promised to lower the deviance
        by the fraction ``gain``."""
        self.iterations += 1
        distance, stalled = abs(step), bool(gain <= STALLED)
        marching = alone = False
        if stalled or distance.max() > 1e5:
            perfect = np.isin(y, limits) & (abs(y - mu) < 1e-6)
            march = distance[perfect].max(initial=0)
            marching = march > 1e-2
            alone = distance[~perfect].max(initial=0) <= 1e-8 * march
        self._drifts = self._drifts + 1 if marching and alone else 0
        self.separated = self._drifts == 3
        # One step that comes no nearer may be a zigzag. Three in a row are rounding.
        self._setbacks = self._setbacks + stalled if gain >= self._least_gain else 0
        self.converged = (gain <= SETTLED or self._setbacks >= 3) and not marching
        self._least_gain = min(gain, self._least_gain)
        return self.converged or self.separated or self.iterations == MOST_ITERATIONS

    def note_drift(self, change: Array, X: Array) -> None:
        """Record which coefficients the last step was still moving."""
        self.drifting = np.flatnonzero(abs(change) * abs(X).max(axis=0) > 1e-3)

    def problems(self, names: tuple[str, ...]) -> list[str]:
        if self.separated:
            return [
                "Separation: some rows are predicted perfectly, so there is no finite "
                f"estimate for {listing(names[j] for j in self.drifting)}."
            ]
        if self.at_edge:
            return [
                "The fit did not converge: some means reached the edge of what is "
                "possible. Try the family's default link."
            ]
        if not self.converged:
            return [
                f"The fit did not converge in {self.iterations} iterations, so do not "
                "rely on it. Try another link or a simpler model."
            ]
        return []
