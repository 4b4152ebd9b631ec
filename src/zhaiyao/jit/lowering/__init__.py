"""Teaches Numba the building blocks of kernels. Each module serves the one of its name in `jit`."""
