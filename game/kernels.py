"""How hot loops are compiled, and where the machine code is kept between runs."""

import gc
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

KERNEL_PACKAGES = ("game", "agents")

# Kernels work in memory that their caller owns. Without numba's runtime they cannot allocate,
# and do not pay for reference counts on every array they pass.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_uncompiled: set[str] = set()


@cache
def cache_folder() -> Path:
    """Named by all kernel sources, since numba misses changes to a callee in another file."""
    root = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for package in KERNEL_PACKAGES:
        for source in sorted((root / package).rglob("*.py")):
            digest.update(source.read_bytes())
    base = numba.config.CACHE_DIR or platformdirs.user_cache_dir("foresight", appauthor=False)
    return Path(base, "kernels", digest.hexdigest()[:16])


@cache
def _can_cache() -> bool:
    """Otherwise every start compiles. numba would fail, or use a folder that goes stale."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=cache_folder()) as probe:
            return os.write(probe.fileno(), b"\0") > 0
    except OSError:
        return False


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile an entry point: Python calls it, it releases the GIL, and it is cached on disk."""
    _uncompiled.add(function.__name__)
    folder, users_folder = str(cache_folder()), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = folder  # read when a function is decorated
    try:
        return cast(Function, numba.njit(cache=_can_cache(), nogil=True, **OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def routine[Function: Callable[..., Any]](function: Function) -> Function:
    """Let kernels call this function. It is compiled as a part of them."""
    _uncompiled.add(function.__name__)
    return cast(Function, register_jitable(**OPTIONS)(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A routine so small or so hot that a call would cost more than its copy."""
    _uncompiled.add(function.__name__)
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def vectorised[Function: Callable[..., Any]](function: Function) -> Function:
    """A routine whose sums may be reordered, so that its loops can use vector instructions."""
    _uncompiled.add(function.__name__)
    return cast(
        Function, register_jitable(fastmath={"reassoc", "contract", "nsz"}, **OPTIONS)(function)
    )


class _CompileListener(event.Listener):
    def __init__(self, report: Callable[[float], None]) -> None:
        self._report = report
        self._done = 0

    def on_start(self, started: event.Event) -> None:
        pass

    def on_end(self, ended: event.Event) -> None:
        name = ended.data["dispatcher"].py_func.__name__
        if name in _uncompiled:
            _uncompiled.remove(name)
            self._done += 1
            if self._done % 4 == 0:
                gc.collect()  # the compiler's garbage is cyclic, and would set the peak of memory
            self._report(self._done / (self._done + len(_uncompiled)))


@contextmanager
def watch_compilation(report: Callable[[float], None]) -> Iterator[None]:
    """Report the share of the imported kernel code that is compiled. Silent on a warm cache."""
    with event.install_listener("numba:compile", _CompileListener(report)):
        yield
