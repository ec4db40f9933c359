"""Run a page's cells, and the expressions in its prose, in a kernel of its own."""

import ast
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from linbook.site import internals
from linbook.site.markup.eval_role import ExpressionError
from linbook.site.paths import own_data
from linbook.site.reading import svg
from linbook.site.rebuilding.failures import fail_at

_ENVIRONMENT = {
    # Pages run side by side, and a threaded sum can differ in its last digit.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "SOURCE_DATE_EPOCH": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}
# ipykernel does without its debugger, which is slow to load, if it cannot import it.
_LAUNCH = (
    "import sys; sys.modules['debugpy'] = None; "
    "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)
_IN_FIGURES = re.compile(r'figures[/\\](\w+\.py)(?::|", line )(\d+)')


class ThisPython(KernelSpecManager):
    """Finds the Python that runs the build, whatever kernel a page asks for."""

    figure_formats: tuple[str, ...] = ("svg",)

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        options = [
            "--ext=linbook.site.reading.kernel",
            "--HistoryManager.enabled=False",
            "--InteractiveShell.xmode=Plain",
            "--log-level=ERROR",
            f"--InlineBackend.figure_formats={list(self.figure_formats)}",
        ]
        argv = [sys.executable, "-c", _LAUNCH, "-f", "{connection_file}", *options]
        return KernelSpec(argv=argv, language="python", env=_ENVIRONMENT)


class PageClient(internals.Client):
    """Runs each cell when the parser reaches it, and stops at the first that fails."""

    for_print = False
    note_dependency: Callable[[str], None]
    after_cell: Callable[[int], object]  # It is given the cell's line.

    def start_client(self) -> None:
        self.stopped = False
        self._next = 0
        self._stack = ExitStack()
        folder = Path(self._stack.enter_context(TemporaryDirectory()))
        for file in own_data(self.path):
            shutil.copy(file, folder)
        specs = ThisPython()
        if self.for_print:
            specs.figure_formats = ("svg", "pdf")
        manager = AsyncKernelManager(kernel_spec_manager=specs)
        if os.name == "posix":  # Kernels that start together can pick the same port.
            manager.transport, manager.ip = "ipc", str(folder / ".kernel")
        self._client = NotebookClient(
            self.notebook,
            manager,
            timeout=self.timeout,
            # By default, output that a busy machine is slow to deliver is left out.
            iopub_timeout=self.timeout,
            raise_on_iopub_timeout=True,
            # Printed text arrives in pieces, and MyST-NB would end a line after each.
            coalesce_streams=True,
            record_timing=False,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": str(folder)}},
        )
        self._client.reset_execution_trackers()
        # A profile of its own keeps out the start-up files of whoever is building.
        environment = os.environ | {"IPYTHONDIR": str(folder / ".ipython")}
        # As in any notebook, a cell can import what lies beside its page.
        folders = str(self.path.parent), os.environ.get("PYTHONPATH")
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        self._stack.enter_context(
            self._client.setup_kernel(cleanup_kc=True, env=environment)
        )

    def close_client(self, error: object, *_: object) -> None:
        with self._stack:
            if not (error or self.stopped):  # Otherwise it will be read again anyway.
                for file in ast.literal_eval(self.text_of("repr(_figure_files())")):
                    self.note_dependency(file)

    def code_cell_outputs(self, index: int) -> tuple[int | None, list[NotebookNode]]:
        while self._next <= index and not self.stopped:
            if self.notebook.cells[self._next].cell_type == "code":
                self._run(self._next)
                self.after_cell(self.notebook.cells[self._next].metadata.line)
            self._next += 1
        cell = self.notebook.cells[index]
        return cell.execution_count, cell.outputs

    def text_of(self, expression: str) -> str:
        """Evaluate an expression in one exchange, without the ceremony of a cell."""
        if self.stopped:
            return "?"
        kernel: Any = self._client.kc
        asked = {"text": f"_as_text({expression!r}, globals())"}
        # This also reads the kernel's status messages. Left unread, they would fill
        # the queue, and the next cell's output would be dropped.
        reply: Any = run_sync(kernel.execute_interactive)(
            "",
            silent=True,
            user_expressions=asked,
            allow_stdin=False,
            output_hook=lambda message: None,
            timeout=self.timeout,
        )
        result = reply["content"]["user_expressions"]["text"]
        if result["status"] != "ok":
            raise ExpressionError(f"{result['ename']}: {result['evalue']}")
        return str(ast.literal_eval(result["data"]["text/plain"]))

    def _run(self, index: int) -> None:
        cell = self.notebook.cells[index]
        count = self._client.code_cells_executed + 1
        try:
            self._client.execute_cell(cell, index, execution_count=count)
        except CellExecutionError:
            self.stopped = True
            error = next(out for out in cell.outputs if out.output_type == "error")
            trace = internals.without_colour("\n".join(error.traceback))
            place = re.search(rf"In\[{count}\](?:, line |:)(\d+)", trace)
            lines = cell.source.split("\n")
            culprit = lines[min(int(place[1]), len(lines)) - 1] if place else ""
            self._fail(f"This cell failed.\n{trace}", index, culprit)
        except (CellTimeoutError, DeadKernelError) as error:
            self.stopped = True
            self._fail(f"This cell did not finish. {error}", index)
        else:
            self._check_stderr(index)
        for output in cell.outputs:
            if output.output_type == "error":  # Its frames name this machine's paths.
                output.traceback = [f"{output.ename}: {output.evalue}"]
            for form in output.get("data", {}).keys() & {svg.WIDE, svg.NARROW}:
                output.data[form] = svg.compact(output.data[form])

    def _check_stderr(self, index: int) -> None:
        cell = self.notebook.cells[index]
        said = "".join(out.text for out in cell.outputs if out.get("name") == "stderr")
        expected = "warns" in cell.metadata.get("tags", [])
        if said and not expected:
            self._fail(f"This cell warned. Mend it, or tag it `warns`.\n{said}", index)
        elif expected and not said:
            self._fail("This cell is tagged `warns`, but gave no warning.", index)

    def _fail(self, message: str, index: int, quoting: str = "") -> None:
        line = self.notebook.cells[index].metadata.line
        deepest = ""
        for name, number in _IN_FIGURES.findall(message):
            if (file := self.path.with_name("figures") / name).is_file():
                deepest = f"{file}:{number}"
        fail_at(message, str(self.path), line, quoting, within=deepest)
