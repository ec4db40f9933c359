"""Reads a page: makes its tree, and runs its cells in a kernel of its own."""
