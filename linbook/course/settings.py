"""A lecturer's YAML file, read so that a mistake can be told by its line."""

import math
from dataclasses import dataclass
from pathlib import Path

import yaml

from linbook.course import CourseError
from linbook.messages import suggestion


@dataclass(frozen=True)
class Entry:
    """A value as it was typed: YAML does not get to turn "no" into False."""

    path: Path
    node: yaml.Node

    @classmethod
    def read(cls, path: Path) -> "Entry":
        try:
            node = yaml.compose(path.read_bytes(), yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = "Indent with spaces, and put quotes round text that holds a colon."
            raise CourseError(
                f"{path}, line {line}: {error.problem}. {advice}"
            ) from None
        except yaml.YAMLError:
            raise CourseError(f"{path} is not text. Save it as UTF-8.") from None
        if node is None:
            raise CourseError(f"{path} is empty.")
        return cls(path, node)

    def error(self, message: str) -> CourseError:
        return CourseError(
            f"{self.path}, line {self.node.start_mark.line + 1}: {message}"
        )

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode)

    def text(self) -> str:
        if not self.is_text:
            raise self.error("A single value belongs here.")
        return str(self.node.value).strip()

    def positive(self) -> float:
        try:
            if 0 < (number := float(self.text())) < math.inf:
                return number
        except ValueError:
            pass
        raise self.error(f"A number above zero belongs here, not {self.text()!r}.")

    def items(self) -> list["Entry"]:
        """Those of a list. A single value is a list of one."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Entry(self.path, node) for node in self.node.value]
        return [] if self.is_text and not self.text() else [self]

    def fields(self, *names: str) -> dict[str, "Entry"]:
        """Its settings, which must be among these."""
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error(f"Settings such as `{names[0]}: ...` belong here.")
        found: dict[str, Entry] = {}
        for key, value in self.node.value:
            name = (named := Entry(self.path, key)).text()
            if name not in names:
                hint = suggestion(name, names)
                raise named.error(f"There is no setting {name!r}. {hint}")
            if name in found:
                raise named.error(f"{name} is given twice.")
            found[name] = Entry(self.path, value)
        return found
