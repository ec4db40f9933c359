"""Checks on a fit and its assumptions: a file for each."""
