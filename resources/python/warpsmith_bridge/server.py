"""Answers the requests of app/bridge/python_program.cpp, for any kind of Python task."""

import contextlib
import importlib
import os
import sys
import tempfile
import traceback
import warnings
from pathlib import Path
from typing import cast

import torch
from torch.utils._python_dispatch import _disable_current_modes

from warpsmith_bridge import library, memory, precision, rehearsal, tensors, without_gpu
from warpsmith_bridge.compilers import Compilers
from warpsmith_bridge.failure import Failure, Record, describe_fault, summarise
from warpsmith_bridge.provenance import Provenance
from warpsmith_bridge.subject import Kind, Setting, Source, Subject

_KINDS = {"pytorch": "warpsmith_bridge.models", "triton_tests": "warpsmith_bridge.triton_tests"}
_OPTIONAL_PACKAGES = {"triton", "numpy", "setuptools", "ninja"}

# Taken before a candidate can put work of its own in their place.
_copy = torch.Tensor.copy_
_synchronise = getattr(torch._C, "_cuda_synchronize", None)


def _read_setting(record: Record) -> tuple[Setting, Kind]:
    task_file, seed = Path(record["task_file"]), record["seed"] % 2**62
    setting = Setting(**{**record, "task_file": task_file, "seed": seed})
    if setting.device == "cuda" and not torch.cuda.is_available():
        raise Failure(
            "runtime_error",
            f"PyTorch {torch.__version__} in {sys.executable} cannot use the GPU; install a build "
            "for this driver's CUDA, or give --device emulator",
        )
    torch.set_grad_enabled(False)
    precision.pin(setting.tf32)
    return setting, cast(Kind, importlib.import_module(_KINDS[setting.kind]))


def _missing_package(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "").partition(".")[0]
    return "ninja" if "Ninja is required" in str(error) else ""


def _cure(package: str) -> str:
    return f"install it with `{sys.executable} -m pip install {package}`"


def describe(request: Record) -> Record:
    path = request["setting"]["task_file"]
    try:
        setting, kind = _read_setting(request["setting"])
        Compilers(Path.cwd(), setting.task_file.read_text(encoding="utf-8"), setting.device)
        return {"description": kind.describe(setting)}
    except BaseException as error:
        fault = describe_fault(error, path)
        if package := _missing_package(error):
            fault["detail"] += f"; {_cure(package)}"
        elif isinstance(error, torch.cuda.OutOfMemoryError):
            fault["detail"] = (
                "it does not fit in the GPU's free memory; make it smaller with --size"
            )
        elif request["setting"]["device"] == "cpu" and without_gpu.missed_gpu(error):
            fault["verdict"] = "unsupported"
        return {"fault": fault}


def rehearse(request: Record) -> Record:
    # Whatever fails here fails again for the candidate, where it is explained.
    with contextlib.suppress(Exception):
        setting, _ = _read_setting(request["setting"])
        rehearsal.rehearse(setting.task_file.read_text(encoding="utf-8"), request["weights"])
    return {}


class Loaded:
    """The one source that this process runs."""

    def __init__(self, request: Record) -> None:
        self._setting, self._kind = _read_setting(request["setting"])
        self._description: Record = request["description"]
        paths = {key: Path(value) for key, value in request["files"].items()}
        self._source = Source(request["role"], **paths)
        self._on_gpu = self._setting.device == "cuda"
        self._subjects: dict[bool, Subject] = {}  # By whether it computes in double precision.
        self._compilers: Compilers | None = None
        self._flags: list[str] = []
        self._wide = self._timed = False
        self._given: list[torch.Tensor] = []
        self._outputs: list[torch.Tensor] = []
        self._watchers: tuple[memory.Allocations, Provenance] | None = None
        self._error: BaseException | None = None
        self._allocated = 0

    def load(self) -> Record:
        text = self._source.file.read_text(encoding="utf-8")
        self._compilers = Compilers(self._source.file.parent, text, self._setting.device)
        subject = self._kind.load(self._setting, self._description, self._source)
        self._subjects[False] = subject
        self._flags += subject.flags
        if any(allowed != self._setting.tf32 for allowed in precision.tf32_settings()):
            self._flags.append(
                "tf32_reset: it changed PyTorch's TF32 setting, which was put back so that both "
                "sides have the same (tf32 under [accuracy] sets it for both)"
            )
        return {}

    def generate(self, request: Record) -> Record:
        drawn = self._subjects[False].draw(request["seed"])
        for buffer, value in zip(self._view(request)[0], drawn, strict=True):
            if buffer.shape != value.shape:
                raise Failure("runtime_error", "get_inputs gives other shapes from call to call.")
            buffer.copy_(value)
        self._wait()
        return {}

    def prepare(self, request: Record) -> Record:
        self._wide, self._timed = request["wide"], request["timed"]
        if self._wide not in self._subjects:
            truth = Source("truth", self._source.file)
            self._subjects[True] = self._kind.load(self._setting, self._description, truth)
        inputs, self._outputs = self._view(request)
        precision.pin(self._setting.tf32)
        self._given = self._subjects[self._wide].prepare(inputs)
        self._watchers = None
        if self._source.role == "candidate" and not self._timed:
            # The emulator and compute-sanitizer know each allocation's end, and name the line.
            exact = "PYTORCH_NO_CUDA_MEMORY_CACHING" in os.environ
            exact = exact or (self._source.library is not None and not self._on_gpu)
            self._watchers = memory.Allocations(guarded=not exact), Provenance(self._given)
        if self._on_gpu:
            if self._source.role == "candidate":
                memory.poison_pool()
            torch.cuda.reset_peak_memory_stats()
            self._allocated = torch.cuda.memory_allocated()
        self._wait()
        return {}

    def call(self) -> None:
        try:
            if self._watchers is None:
                self._subjects[self._wide].call()
            else:
                with self._watchers[0], self._watchers[1]:
                    self._subjects[self._wide].call()
        except BaseException as error:
            self._error = self._error or error

    def collect(self) -> Record:
        if self._error is not None:
            error, self._error = self._error, None
            raise error
        outcome: Record = {}
        if self._on_gpu and self._watchers is None:  # They take memory of their own.
            outcome["peak_bytes"] = torch.cuda.max_memory_allocated() - self._allocated
        if not self._setting.tf32 and any(precision.tf32_settings()):
            raise Failure(
                "rejected",
                "It turns TF32 on during the call, while the reference runs without it. (tf32 = "
                "true under [accuracy] would allow it to both.)",
            )
        with torch._C.DisableTorchFunction(), _disable_current_modes():
            results = self._subjects[self._wide].results()
            self._deliver(results)
        outcome.update(self._report_watchers(results))
        # Only now, so that a finalizer on one of them is too late to do the call's work.
        results, self._given = [], []
        if self._on_gpu and self._source.role != "candidate" and not self._timed:
            self._release_pool()
        return outcome

    def finish(self, outcome: Record) -> Record:
        """Adds what has come to light since the last request."""
        outcome["flags"], self._flags = self._flags, []
        errors = self._compilers.errors if self._compilers else []
        if errors and "fault" not in outcome:
            caught = describe_fault(errors[0], str(self._source.file))
            outcome["flags"].append(f"build_failed: it caught a failed build. {caught['detail']}")
            outcome["warnings"] = [{**each, "error": False} for each in caught["diagnostics"]]
            print(errors[0], file=sys.stderr)
        errors.clear()
        return outcome

    def blame(self, error: BaseException) -> Record:
        fault = describe_fault(error, str(self._source.file))
        if (package := _missing_package(error)) in _OPTIONAL_PACKAGES:
            fault.update(verdict="unsupported", detail=f"It needs {package}; {_cure(package)}.")
        elif not self._on_gpu and without_gpu.missed_gpu(error):
            fault.update(verdict="unsupported", detail=f"It needs a GPU. {fault['detail']}")
        elif self._compilers and self._compilers.errors and self._compilers.errors[0] is not error:
            fault["detail"] += f" Before that: {summarise(self._compilers.errors[0])}"
        if self._wide:
            self._subjects.pop(True, None)
        return fault

    def _view(self, request: Record) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
        inputs = self._description["inputs"]
        every = [*inputs, *self._description["outputs"]]
        views = [
            tensors.view(address, _widened(each) if request["wide"] else each, self._setting.device)
            for address, each in zip(request["addresses"], every, strict=True)
        ]
        return views[: len(inputs)], views[len(inputs) :]

    def _deliver(self, results: list[object]) -> None:
        outputs = self._description["outputs"]
        for result, described, buffer in zip(results, outputs, self._outputs, strict=True):
            wanted = _widened(described) if self._wide else described
            if misfit := tensors.find_misfit(result, wanted, self._setting.device):
                raise Failure("wrong", misfit)
            _copy(buffer, result)
        self._wait()

    def _report_watchers(self, results: list[object]) -> Record:
        if self._watchers is None:
            return {}
        (allocations, provenance), self._watchers = self._watchers, None
        if overrun := allocations.find_overrun():
            raise Failure("wrong", overrun)
        found: Record = {"library_made_outputs": provenance.made(results)}
        if not self._on_gpu and self._compilers:
            own, operators = self._compilers.interpreted, provenance.operators
            found["timeline"] = [{"kind": "kernel", "name": name} for name in own] + [
                {"kind": "operator", "name": name, "library": True} for name in operators
            ]
            own.clear()
        return found

    @staticmethod
    def _release_pool() -> None:
        """The reference stays for the whole session, and should leave candidates room."""
        if torch.cuda.memory_reserved() > torch.cuda.mem_get_info()[0] / 2:
            torch.cuda.empty_cache()

    def _wait(self) -> None:
        if self._on_gpu and _synchronise is not None:
            _synchronise()


def _widened(described: Record) -> Record:
    if not described["type"].startswith(("f", "bf")):
        return described
    return {**described, "dtype": "complex128" if "complex" in described["dtype"] else "float64"}


class Server:
    def __init__(self) -> None:
        self._loaded: Loaded | None = None

    def handle(self, request: Record) -> Record:
        if request["type"] == "describe":
            return describe(request)
        if request["type"] == "rehearse":
            return rehearse(request)
        if request["type"] == "load":
            self._loaded = Loaded(request)
        assert self._loaded is not None
        loaded = self._loaded
        actions = {
            "load": loaded.load,
            "generate": lambda: loaded.generate(request),
            "prepare": lambda: loaded.prepare(request),
            "collect": loaded.collect,
        }
        try:
            outcome = actions[request["type"]]()
        except BaseException as error:
            if not isinstance(error, Failure):
                with contextlib.suppress(Exception):
                    _print_traceback(error)
            outcome = {"fault": loaded.blame(error)}
        return loaded.finish(outcome)

    def call(self) -> None:
        assert self._loaded is not None
        self._loaded.call()


def _print_traceback(error: BaseException) -> None:
    """For the log, from the first frame that is not the bridge's."""
    frame = error.__traceback__
    while frame and Path(frame.tb_frame.f_code.co_filename).parent == Path(__file__).parent:
        frame = frame.tb_next
    traceback.print_exception(type(error), error, frame)


def serve() -> None:
    tempfile.tempdir = None  # A fork has a folder of its own.
    warnings.simplefilter("ignore")
    torch.set_num_threads(min(torch.get_num_threads(), 4))
    if os.environ.get("CUDA_VISIBLE_DEVICES") != "":
        library.complete_cupti()
    server = Server()
    library.serve(server.handle, server.call)
