"""Writes the web site: its pages, and the files that they fetch."""
