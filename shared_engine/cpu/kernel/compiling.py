"""The kernel's two kinds of function."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

from shared_engine.cpu.kernel import cache

_Function = TypeVar("_Function", bound=Callable[..., object])


def inner(function: _Function) -> _Function:
    """One that only compiled code calls. It allocates nothing, so it counts no references."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(_Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


def entry(function: _Function) -> _Function:
    """One that Python calls. It is compiled on its first call, and kept for later runs."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        return cast(_Function, numba.njit(error_model="numpy", nogil=True, cache=True)(function))
    except RuntimeError:  # there is nowhere to keep it
        return cast(_Function, numba.njit(error_model="numpy", nogil=True)(function))
    finally:
        numba.config.CACHE_DIR = usual
