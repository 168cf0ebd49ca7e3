import torch
import triton
import triton.language as tl
from torch import nn


@triton.jit
def swish(x_ptr, y_ptr, scale, shift, count, BLOCK: tl.constexpr):
    at = tl.program_id(0).to(tl.int64) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + at, mask=at < count, other=0.0)
    tl.store(y_ptr + at, x * tl.sigmoid(x) * scale + shift, mask=at < count)


class ModelNew(nn.Module):
    def __init__(self, scale, shift):
        super().__init__()
        self.scale = scale
        self.shift = shift

    def forward(self, x):
        x = x.contiguous()
        y = torch.empty_like(x)
        swish[(triton.cdiv(x.numel(), 1024),)](x, y, self.scale, self.shift, x.numel(), BLOCK=1024)
        return y
