"""Tells whether a call's outputs came from PyTorch's operators alone.

Values are known by their contents. The inputs and the weights are known from the start, and so is
whatever an operator makes of known values. A kernel of the candidate's own that does any work
leaves contents that no operator made, and everything computed from those stays unknown. One that
does nothing, only copies, or only rounds differently leaves known contents behind.
"""

import functools
import itertools
import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

_CHUNK = 1 << 22
_CHUNKS_AT_ONCE = 8  # A watched launch costs the host more than a chunk costs the GPU.
_MIXER = 0x2545F4914F6CDD1D
_WEIGHT = 1 << 12
_ROUNDING_ULPS = 8
_MOST_COMPARED = 256
_BUDGET_SECONDS = 5.0
_WORDS = {1: torch.uint8, 2: torch.int16, 4: torch.int32}

# These overwrite their first argument, or make it from Python's numbers.
_OVERWRITING = frozenset({"copy_", "fill_", "zero_", "lift_fresh"})


def _tensors(value: object) -> Iterator[torch.Tensor]:
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, dict):
        yield from _tensors(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _tensors(item)


@dataclass(frozen=True)
class _Fingerprint:
    """Weighted sums of the elements' bits in their order, whatever the shape and the strides."""

    words: int
    slack: float  # How far rounding alone could move a sum.
    sums: tuple[int, ...]

    def resembles(self, other: "_Fingerprint") -> bool:
        return (self.words, self.slack) == (other.words, other.slack) and all(
            abs(ours - theirs) <= self.slack
            for ours, theirs in zip(self.sums, other.sums, strict=True)
        )


@functools.lru_cache(maxsize=4)
def _weights(count: int, device: torch.device) -> torch.Tensor:
    bits = torch.arange(1, count + 1, device=device) * _MIXER
    bits = (bits ^ (bits >> 29)) * _MIXER >> 40
    return (bits % _WEIGHT + _WEIGHT) * ((bits >> 20) % 2 * 2 - 1)


def _fingerprint(tensor: torch.Tensor) -> _Fingerprint:
    flat = tensor.detach()
    for axis, stride in enumerate(flat.stride()):
        if stride == 0 and flat.shape[axis] > 1:
            flat = flat.narrow(axis, 0, 1)  # A broadcast can be far larger than memory.
    flat = flat.contiguous().as_strided((flat.numel(),), (1,))
    words = flat.view(_WORDS[min(flat.element_size(), 4)])
    weights = _weights(min(len(words), _CHUNK), words.device)
    whole = len(words) // _CHUNK * _CHUNK
    rows = words[:whole].view(-1, _CHUNK).split(_CHUNKS_AT_ONCE) if whole else []
    sums = [(part * weights).sum(1) for part in rows]
    if whole < len(words) or not sums:
        sums.append((words[whole:] * weights[: len(words) - whole]).sum(0, keepdim=True))
    # With weights of either sign, small changes add up as the root of their number.
    ulps = _ROUNDING_ULPS if flat.dtype == torch.float32 else 0
    slack = ulps * 2 * _WEIGHT * math.sqrt(len(weights))
    return _Fingerprint(len(words), slack, tuple(torch.cat(sums).tolist()))


class Provenance(TorchDispatchMode):  # type: ignore[misc]
    """Watches one call. It synchronises after each operator, so that call must not be timed."""

    supports_higher_order_operators = True

    def __init__(self, given: Iterable[object]) -> None:
        super().__init__()
        self.operators: list[str] = []
        # For each known value: whether an operator computed it, or it is a view of what was given.
        self._computed: dict[_Fingerprint, bool] = {}
        self._seconds = 0.0
        self._lost = False
        for fingerprint in self._read(_tensors(list(given))):
            self._computed[fingerprint] = False

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # Skipping it would import it, which takes seconds.

    @classmethod
    def ignore_compile_internals(cls) -> bool:
        return True  # Otherwise torch.compile gives up for good on code that it meets here.

    def made(self, outputs: object) -> bool | None:
        """Whether operators made all of `outputs`; None if the values could not be followed."""
        found = [self._find(key) for key in self._read(_tensors(outputs))]
        return None if self._lost else any(found) and None not in found

    def __torch_dispatch__(
        self,
        func: Any,  # noqa: ANN401
        types: object,
        args: tuple[object, ...] = (),
        kwargs: dict[str, object] | None = None,
    ) -> object:
        kwargs = kwargs or {}
        # An operator in another namespace may well be the candidate's own kernel.
        name = func.overloadpacket.__name__ if func.namespace == "aten" else ""
        if not name or "empty" in name:
            return func(*args, **kwargs)
        if not func.is_view:
            self.operators.append(f"aten::{name}")

        read = args[1:] if name in _OVERWRITING else args
        sources = list(_tensors([read, [item for key, item in kwargs.items() if key != "out"]]))
        found = [self._find(key) for key in self._read(sources)]
        result = func(*args, **kwargs)
        results = list(_tensors(result))
        if None not in found:
            for key in self._read(results):
                self._computed.setdefault(key, any(found) or not func.is_view)
        elif not results or (sources[0].is_cuda and not results[0].is_cuda):
            self._lost = True  # A kernel's result has gone to Python, and may return as a number.
        return result

    def _find(self, key: _Fingerprint) -> bool | None:
        if key in self._computed:
            return self._computed[key]
        recent = itertools.islice(reversed(self._computed), _MOST_COMPARED)
        return next((self._computed[known] for known in recent if key.resembles(known)), None)

    def _read(self, tensors: Iterable[torch.Tensor]) -> list[_Fingerprint]:
        fingerprints = []
        for tensor in tensors:
            self._lost = (
                self._lost
                or self._seconds > _BUDGET_SECONDS
                or not _is_plain(tensor)
                or (tensor.is_cuda and torch.cuda.is_current_stream_capturing())
            )
            if self._lost:
                return []
            start = time.monotonic()
            try:
                fingerprints.append(_fingerprint(tensor))
            except torch.OutOfMemoryError:
                self._lost = True
            self._seconds += time.monotonic() - start
        return fingerprints


def _is_plain(tensor: torch.Tensor) -> bool:
    return bool(
        type(tensor) in (torch.Tensor, torch.nn.Parameter)
        and tensor.layout == torch.strided
        and not (tensor.is_meta or tensor.is_nested or tensor.is_quantized)
        and not (tensor.is_conj() or tensor.is_neg())
    )
