"""The device, its precision, and batches that fit it."""

import ctypes
import os
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import torch

from factcheck.errors import FactcheckError, first_line

Item = TypeVar("Item")
Result = TypeVar("Result")

_CPU_BATCH_TOKENS = 768
_GPU_BATCH_TOKENS = 32768
# Fewer are dealt out, so that lanes end together. More go faster with like lengths kept together.
_FEW_BATCHES = 16
_WITHOUT_VNNI = ("SSE41", "AVX", "AVX2", "AVX512_CORE")
# M_TOP_PAD, M_MMAP_THRESHOLD, M_MXFAST and M_ARENA_MAX of mallopt(3).
_MALLOC_OPTIONS = {-2: 64 << 20, -3: 32 << 20, 1: 0, -8: 2}


class Runtime:
    def __init__(self, device: str | None, threads: int | None, batch_tokens: int | None) -> None:
        if threads:
            torch.set_num_threads(threads)
        # Kept, since torch's own count is lower while any caller is in its lanes.
        self.threads = torch.get_num_threads()
        device = device or ("cuda" if torch.cuda.is_available() else "cpu")
        if device.startswith("cpu"):
            _manage_memory()
        self.device = _usable(device)
        self.is_cpu = self.device.type == "cpu"
        self.batch_tokens = batch_tokens or (
            _CPU_BATCH_TOKENS if self.is_cpu else _GPU_BATCH_TOKENS
        )

    @property
    def dtype(self) -> torch.dtype:
        """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
        if self.device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = self.is_cpu and _cpu_has("avx512_bf16")
        return torch.bfloat16 if native else torch.float32

    @property
    def has_int8(self) -> bool:
        """Without VNNI, an x86 CPU's sums of 8-bit products overflow."""
        has_vnni = _cpu_has("avx512_vnni") or _cpu_has("avx_vnni")
        return self.is_cpu and has_vnni and torch.backends.mkldnn.is_available()

    def autocast(self) -> torch.autocast:
        """Mixed precision, for weights that are trained in float32."""
        return torch.autocast(self.device.type, torch.bfloat16, self.dtype == torch.bfloat16)

    def map(
        self,
        work: Callable[[list[Item]], Iterable[Result]],
        items: Sequence[Item],
        length: Callable[[Item], int],
        lanes: int = 1,
    ) -> list[Result]:
        """What `work` makes of each item, in order. It gets them in batches of like length."""

        def attempt() -> list[Result]:
            found: dict[int, Result] = {}
            for numbers, results in self.by_batch(work, items, length, lanes):
                found.update(zip(numbers, results, strict=True))
            return [found[number] for number in range(len(items))]

        return self.fitting(attempt)

    def by_batch(
        self,
        work: Callable[[list[Item]], Result],
        items: Sequence[Item],
        length: Callable[[Item], int],
        lanes: int,
    ) -> Iterator[tuple[list[int], Result]]:
        """Each batch's indices and result, the largest first."""
        lanes = self.lanes(lanes) if len(items) >= lanes else 1
        lengths = [length(item) for item in items]
        shares = lanes if sum(lengths) < _FEW_BATCHES * self.batch_tokens else 1
        batches = sorted(
            (batch for share in _dealt(lengths, shares) for batch in self._batches(share, lengths)),
            key=lambda batch: -sum(lengths[number] for number in batch),
        )
        groups = [[items[number] for number in numbers] for numbers in batches]
        return zip(batches, self.side_by_side(work, groups, lanes), strict=True)

    def lanes(self, wanted: int) -> int:
        """On a CPU, jobs side by side waste less than all its threads on one."""
        return wanted if self.is_cpu and not self.threads % wanted else 1

    def side_by_side(
        self, work: Callable[[Item], Result], items: Iterable[Item], lanes: int
    ) -> Iterator[Result]:
        """The built-in `map`, in `lanes` threads that share torch's between them."""
        if lanes == 1:
            yield from map(work, items)
            return

        def enter() -> None:
            torch.get_num_threads()  # A thread's first call resets its count.
            torch.set_num_threads(self.threads // lanes)

        try:
            enter()  # or the caller's idle threads would spin beside the lanes
            with ThreadPoolExecutor(lanes, initializer=enter) as pool:
                yield from pool.map(work, items)
        finally:
            torch.set_num_threads(self.threads)

    def fitting(self, attempt: Callable[[], Result]) -> Result:
        """Try again with batches half as large, for as long as memory runs out."""
        while True:
            try:
                return attempt()
            except torch.OutOfMemoryError as error:
                if self.batch_tokens == 1:
                    raise FactcheckError(
                        f"{self.device} has too little memory; free some, or use --device cpu"
                    ) from error
                self.batch_tokens //= 2

    def _batches(self, numbers: list[int], lengths: Sequence[int]) -> Iterator[list[int]]:
        """Indices into `lengths`. A CPU pays for padding, and a GPU more for each batch."""
        batch: list[int] = []
        for number in sorted(numbers, key=lengths.__getitem__):
            length = lengths[number]
            if batch and (
                (len(batch) + 1) * length > self.batch_tokens
                or (self.is_cpu and length > 1.2 * lengths[batch[0]] + 16)
            ):
                yield batch
                batch = []
            batch.append(number)
        if batch:
            yield batch


def _dealt(lengths: Sequence[int], count: int) -> list[list[int]]:
    """Indices into `lengths`, in shares of much the same total."""
    shares: list[list[int]] = [[] for _ in range(count)]
    totals = [0] * count
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        lightest = totals.index(min(totals))
        shares[lightest].append(number)
        totals[lightest] += lengths[number]
    return shares


def _cpu_has(feature: str) -> bool:
    """Unless the user holds oneDNN to an instruction set that lacks it."""
    cap = os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper()
    is_capped = cap in _WITHOUT_VNNI or ("VNNI" in cap and "bf16" in feature)
    return bool(torch.cpu.get_capabilities().get(feature)) and not is_capped


def _manage_memory() -> None:
    # The CPU's libraries keep kernels for a thousand shapes, and memory would grow with them.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "128")
    # Large pages mean fewer faults. torch reads this as it makes its first tensor.
    if Path("/sys/kernel/mm/transparent_hugepage").exists():
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # glibc would give back each batch's memory only to fault it in again, and leave it in pieces.
    if platform.libc_ver()[0] == "glibc":
        for option, size in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, size)


def _usable(name: str) -> torch.device:
    try:
        probe = torch.zeros(1, device=name)
        probe.item()
        return probe.device
    except (RuntimeError, AssertionError) as error:
        raise FactcheckError(
            f"cannot use the device {name} ({first_line(error)[:80]}); name another, such as cpu"
        ) from error
