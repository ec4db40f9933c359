"""A lab's tree, which holds everything, as the student's version or the tutor's."""

from docutils import nodes

from linbook.site.markup.cells import cells
from linbook.site.markup.languages import ONLY, r_cells
from linbook.site.markup.nodes import BoxTitle, Fold, Solution, Task, Tutor


def shown_cells(box: nodes.Element) -> list[nodes.container]:
    """Those of its children that show code: the Python first, and then the R."""
    python = [cell for cell in cells(box) if "live" in cell["classes"]]
    return [cell for cell in [*python, *r_cells(box)] if cell.parent is box]


def _tutors_parts(tree: nodes.Element) -> list[nodes.Node]:
    return list(tree.findall(lambda node: isinstance(node, Solution | Tutor)))


def drop_tutors_pictures(tree: nodes.Element) -> None:
    """Or an earlier build's copies would stay in a site that has no tutors' pages."""
    for box in _tutors_parts(tree):
        for image in list(box.findall(nodes.image)):
            image.parent.remove(image)


def make_students(tree: nodes.Element) -> None:
    for task in tree.findall(Task):
        starters = shown_cells(task)
        # What a starter showed came of the solutions above it.
        for part in [part for cell in starters for part in cell.children]:
            if (
                isinstance(part, nodes.container)
                and "cell_input" not in part["classes"]
            ):
                part.parent.remove(part)
        if not starters:
            place = task.first_child_matching_class(Solution) or len(task)
            task.insert(place, nodes.container(classes=["writing"]))
    for box in _tutors_parts(tree):
        box.parent.remove(box)


def make_tutors(tree: nodes.Element) -> None:
    start, timetable = 0, []
    for task in tree.findall(Task):
        end = start + int(task["minutes"])
        task["timing"] = f"Minutes {start} to {end}"
        timetable.append([f"{start} to {end}", f"{task['number']}. {task[0].astext()}"])
        start = end
        for solution in list(task.findall(Solution)):
            solution["open"] = True
            _solve(shown_cells(task), shown_cells(solution))
    if notes := tree.next_node(Tutor):
        notes += _table(["Minutes", "Task"], timetable)


def _solve(starters: list[nodes.container], answers: list[nodes.container]) -> None:
    """The solution's cells take the starters' places, where they can be checked."""
    if not starters:
        return
    task, given = (
        starters[0].parent,
        Fold("", BoxTitle("", "What the student is given")),
    )
    task.insert(task.index(starters[0]), given)
    for starter, answer in zip(starters, answers, strict=False):
        only = [name for name in starter["classes"] if name in ONLY.values()]
        code = next(starter.findall(nodes.literal_block)).deepcopy()
        given += nodes.container("", code, classes=only)
        answer.parent.remove(answer)
        answer["ids"] = starter["ids"]
        answer["classes"].append("tag_starter")
        answer += [part for part in starter if 'class="r-probes"' in part.astext()]
        task.replace(starter, answer)


def _table(head: list[str], rows: list[list[str]]) -> nodes.table:
    def row(texts: list[str]) -> nodes.row:
        return nodes.row("", *(nodes.entry("", nodes.paragraph("", t)) for t in texts))

    columns = [nodes.colspec(colwidth=1) for _ in head]
    parts = nodes.thead("", row(head)), nodes.tbody("", *map(row, rows))
    return nodes.table("", nodes.tgroup("", *columns, *parts, cols=len(head)))
