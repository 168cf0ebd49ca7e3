"""One candidate as the published loops take it: a fresh Python builds, checks and times it.

Usage: published_loop.py TASK.py CANDIDATE [--profile]

A .cu candidate in the quick form is built by load_inline. With --profile it is only called, between
the marks that `ncu --profile-from-start off` looks for. `turnaround` runs this.
"""

import runpy
import sys
from pathlib import Path

import torch


def load_quick_form(text: str, task: dict) -> dict:
    from torch.utils.cpp_extension import load_inline

    bridge = Path(__file__).parents[2] / "resources" / "python" / "warpsmith_bridge"
    cuda, _, python = text.partition("/* python\n")
    # Binding through ctypes saves it the wrappers that a model would write, but not the headers.
    module = load_inline("candidate", "void nothing() {}", cuda, functions=["nothing"])
    kernels = runpy.run_path(str(bridge / "binding.py"))["Kernels"](module.__file__, cuda)
    names = {**task, "torch": torch, "F": torch.nn.functional, "kernels": kernels}
    exec(python.rpartition("*/")[0], names)
    return names


def main() -> None:
    task_file, candidate_file = sys.argv[1:3]
    torch.set_grad_enabled(False)
    torch.set_default_device("cuda")
    task = runpy.run_path(task_file)
    if candidate_file.endswith(".cu"):
        candidate = load_quick_form(Path(candidate_file).read_text(), task)
    else:
        candidate = runpy.run_path(candidate_file, task)

    def construct(kind: type) -> torch.nn.Module:
        torch.manual_seed(0)
        return kind(*task["get_init_inputs"]())

    model, inputs = construct(candidate["ModelNew"]), task["get_inputs"]()
    output = model(*inputs)
    if "--profile" in sys.argv:
        with torch.cuda.profiler.profile():
            model(*inputs)
        return
    # Only its cost matters here. Those loops fail a candidate that draws its weights another way.
    print(torch.allclose(output, construct(task["Model"])(*inputs), atol=1e-3, rtol=1e-3))
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(20):
        model(*inputs)
    end.record()
    end.synchronize()
    print(f"{start.elapsed_time(end) * 50:.1f} µs")


if __name__ == "__main__":
    main()
