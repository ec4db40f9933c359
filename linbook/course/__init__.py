"""A lecturer's commands: ``assign``, ``mark`` and ``exam``. See docs/assignments.md."""


class CourseError(Exception):
    """Nothing was done. The message tells the lecturer why."""
