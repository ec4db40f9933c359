"""What a page holds, found from its text alone, without Sphinx or a kernel."""
