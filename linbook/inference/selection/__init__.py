"""Changing a model, and choosing among many. Read ``update``, then ``stepwise``."""
