"""Does, before a candidate arrives, what PyTorch would otherwise do on its first use of the GPU."""

import contextlib
import importlib
import os
import re
import tempfile

import torch

from warpsmith_bridge import memory, tensors
from warpsmith_bridge.provenance import Provenance

_PRODUCTS = re.compile(r"Linear|matmul|bmm|einsum| @ |Attention")


def rehearse(task_source: str, with_triton: bool) -> None:
    """Loads the kernels that making weights, poisoning and checking use. It runs no task code."""
    with torch.device("cuda"):
        values = torch.randn(64, 64) + torch.rand(64, 64)
        values.uniform_().mul_(2).clone().copy_(values)
        torch.equal(values, torch.ones(64, 64))
        if _PRODUCTS.search(task_source):
            torch.nn.functional.linear(values, values, values[0])
    allocations = memory.Allocations(guarded=True)
    with allocations, Provenance([values]):
        torch.empty_like(values)
    allocations.find_overrun()
    tensors.view_bytes(values.data_ptr(), values.nbytes, "cuda").fill_(memory.POISON)
    del values
    memory.poison_pool()
    torch.cuda.synchronize()
    if with_triton:
        import_triton()
        # It compiles its driver's wrapper, which is none of the candidate's own code.
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TRITON_CACHE_DIR"] = folder
            importlib.import_module("triton.runtime").driver.active.get_current_target()


def import_triton() -> None:
    """Touches no GPU, so it is safe before a fork."""
    with contextlib.suppress(Exception):
        for name in ("triton.language", "triton.compiler.code_generator"):
            importlib.import_module(name)
        importlib.import_module("triton.runtime.cache").triton_key()  # Hashes all of Triton.
