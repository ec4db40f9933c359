"""Reads a page: parses its source, and runs its cells in a kernel of its own."""
