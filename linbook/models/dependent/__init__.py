"""The workings of gls and mixed. ``reml`` is what they share."""
