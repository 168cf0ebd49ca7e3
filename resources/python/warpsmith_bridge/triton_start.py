"""Takes out of each candidate's time what Triton does on its first use in any process."""

import contextlib
import functools
import importlib
import os
import signal
import tempfile
from pathlib import Path

# Triton's cache once it has compiled its wrapper round the driver, which takes a second.
_cached: dict[Path, bytes] = {}


@functools.cache
def prepare() -> None:
    """For the warm interpreter: it touches no GPU, so it is safe before a fork."""
    with contextlib.suppress(Exception):
        for name in ("triton.language", "triton.compiler.code_generator"):
            importlib.import_module(name)
        _compile_wrapper()
        importlib.import_module("triton.runtime.cache").triton_key()  # Hashes all of Triton.
        importlib.import_module("triton.runtime.build").platform_key()  # Runs a program.


def _compile_wrapper() -> None:
    driver = importlib.import_module("triton.backends.nvidia.driver")
    with tempfile.TemporaryDirectory() as folder:
        child = os.fork()  # Compiling it also loads it, and the driver with it.
        if child == 0:
            try:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.environ["TRITON_CACHE_DIR"] = folder
                driver.CudaUtils()
            finally:
                os._exit(0)
        with contextlib.suppress(ChildProcessError):  # The warm interpreter keeps no statuses.
            os.waitpid(child, 0)
        for path in Path(folder).rglob("*.so"):
            _cached[path.relative_to(folder)] = path.read_bytes()


def rehearse() -> None:
    """For a fork that has opened the GPU and waits for its candidate."""
    if not _cached:
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in _cached.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)
        os.environ["TRITON_CACHE_DIR"] = folder
        importlib.import_module("triton.runtime").driver.active.get_current_target()
