"""Teaches Numba the building blocks of kernels. Each module serves the one of its name in `jit`.

Numba passes its own objects to these functions, and publishes no types for them.
"""
