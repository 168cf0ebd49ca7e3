"""Does, before a candidate arrives, what PyTorch would otherwise do on its first use of the GPU."""

import re

import torch

from warpsmith_bridge import memory, tensors, triton_start
from warpsmith_bridge.provenance import Provenance

_PRODUCTS = re.compile(r"Linear|matmul|bmm|einsum| @ |Attention")


def rehearse(task_source: str, with_weights: bool) -> None:
    """Loads the kernels that making weights, poisoning and checking use. It runs no task code."""
    with torch.device("cuda"):
        values = torch.ones(64, 64)
        if with_weights:
            (torch.randn(64, 64) + torch.rand(64, 64)).uniform_().mul_(2).clone().copy_(values)
            torch.equal(values, values.clone())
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
    triton_start.rehearse()
