"""Tables for a report."""
