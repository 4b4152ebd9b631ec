import os

from hypothesis import settings

# Kernels check no bounds in production, so the tests make them.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["PYTHONIOENCODING"] = "utf-8"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.register_profile("fuzz", deadline=None, max_examples=20_000, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
