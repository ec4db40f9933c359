"""A lecturer's commands: ``assign``, ``mark``, ``exam`` and ``build --course``."""


class CourseError(Exception):
    """Nothing was done. The message tells the lecturer why."""
