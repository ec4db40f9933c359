"""The iterations that maximize a likelihood, for glm and for multinomial."""

from linbook.models.likelihood.outcomes import LogOdds, newton
from linbook.models.likelihood.reweighting import Scoring, fisher_scoring

__all__ = ["LogOdds", "Scoring", "fisher_scoring", "newton"]
