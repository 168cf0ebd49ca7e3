"""The bundled native tasks' work in PyTorch, at their timed sizes, as KernelBench files."""

import tomllib
from pathlib import Path

TASKS = Path(__file__).parents[2] / "resources" / "tasks"

# In terms of each task's own inputs and sizes.
WORK = {
    "attention": "F.scaled_dot_product_attention(q[None], k[None], v[None])[0]",
    "bf16_gemm": "a @ b",
    "bias_relu": "torch.relu(x + bias)",
    "conv2d": "F.conv2d(image[None, None], filter[None, None], padding=3)[0, 0]",
    "csr_spmv": "torch.sparse_csr_tensor(rowStart, columns, values, (rows, cols)) @ x",
    "histogram": "torch.histc(values, bins, 0, bins)",
    "layer_norm": "F.layer_norm(x, (d,), gamma, beta)",
    "matmul": "a @ b",
    "mlp": "F.linear(torch.relu(F.linear(x, w1, b1)), w2, b2)",
    "prefix_sum": "x.cumsum(0)",
    "reduction": "x.sum()",
    "row_flip": "x.flip(1)",
    "softmax": "x.softmax(1)",
    "transpose": "x.t().contiguous()",
}

# What a task's generator makes.
DRAWS = {
    "rowStart": "F.pad(F.pad(torch.randint(entries + 1, (rows - 1,)).sort().values, (1, 0)), "
    "(0, 1), value=entries).int()",
}

FILE = """import torch
import torch.nn.functional as F

{sizes}

class Model(torch.nn.Module):
    def forward(self, {names}):
        return {work}

def get_inputs():
    return [{inputs}]

def get_init_inputs():
    return []
"""


def draw(argument: dict) -> str:
    if argument["name"] in DRAWS:
        return DRAWS[argument["name"]]
    shape = ", ".join(map(str, argument["shape"]))
    low, high = argument.get("range", (-1, 1))
    if argument["type"] == "i32":
        return f"torch.randint({low}, {high}, ({shape},), dtype=torch.int32)"
    dtype = "bfloat16" if argument["type"] == "bf16" else "float32"
    return f"torch.empty({shape}, dtype=torch.{dtype}).uniform_({low}, {high})"


def twin_of(name: str) -> str:
    task = tomllib.loads((TASKS / name / "task.toml").read_text())
    inputs = [each for each in task["args"] if each.get("role") == "in"]
    return FILE.format(
        sizes="\n".join(f"{key} = {value}" for key, value in task["sizes"]["timed"].items()),
        names=", ".join(each["name"] for each in inputs),
        work=WORK[name],
        inputs=", ".join(map(draw, inputs)),
    )
