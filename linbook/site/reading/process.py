"""A page's own kernel, which is a Python in another process."""

import ast
import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbformat import NotebookNode

from linbook.site.markup.eval_role import ExpressionError
from linbook.site.paths import own_data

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


class Kernel:
    def __init__(self, page: Path, timeout: int, for_print: bool) -> None:
        self._stack = ExitStack()
        folder = Path(self._stack.enter_context(TemporaryDirectory()))
        for file in own_data(page):
            shutil.copy(file, folder)
        specs = ThisPython()
        if for_print:
            specs.figure_formats = ("svg", "pdf")
        manager = AsyncKernelManager(kernel_spec_manager=specs)
        if os.name == "posix":  # Kernels that start together can pick the same port.
            manager.transport, manager.ip = "ipc", str(folder / ".kernel")
        v4: Any = nbformat.v4
        notebook = v4.new_notebook(cells=[v4.new_code_cell()])  # One cell at a time.
        self._client = NotebookClient(
            notebook,
            manager,
            timeout=timeout,
            # By default, output that a busy machine is slow to deliver is left out.
            iopub_timeout=timeout,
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
        folders = str(page.parent), os.environ.get("PYTHONPATH")
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        self._stack.enter_context(
            self._client.setup_kernel(cleanup_kc=True, env=environment)
        )

    def close(self) -> None:
        self._stack.close()

    def run(self, cell: NotebookNode) -> None:
        """Fill in the cell's outputs."""
        count = self._client.code_cells_executed + 1
        self._client.execute_cell(cell, 0, execution_count=count)

    def text_of(self, expression: str) -> str:
        """Evaluate an expression in one exchange, without the ceremony of a cell."""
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
            timeout=self._client.timeout,
        )
        result = reply["content"]["user_expressions"]["text"]
        if result["status"] != "ok":
            raise ExpressionError(f"{result['ename']}: {result['evalue']}")
        return str(ast.literal_eval(result["data"]["text/plain"]))
