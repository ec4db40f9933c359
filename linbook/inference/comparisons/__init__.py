"""Comparing groups and coefficients. Read ``contrasts``, then ``means``."""
