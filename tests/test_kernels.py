import sys

from numba.core.dispatcher import Dispatcher

from zhaiyao import jit
from zhaiyao.warmup import warm_up


def test_warming_up_compiles_every_kernel_for_one_signature():
    warm_up()
    modules = [module for name, module in sys.modules.items() if name.startswith("zhaiyao.")]
    compiled = {
        value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)
    }
    kernels = {function for function in compiled if function.targetoptions.get("nogil")}
    assert len(kernels) > 10
    assert {function.py_func.__name__ for function in kernels if len(function.signatures) != 1} == set()


def test_a_change_to_any_kernel_file_starts_a_new_cache(tmp_path):
    (tmp_path / "helper.py").write_text("from zhaiyao.jit import inline\nLIMIT = 1")
    before = jit.cache_folder(tmp_path)
    (tmp_path / "plain.py").write_text("NAME = 1")
    assert jit.cache_folder(tmp_path) == before
    (tmp_path / "helper.py").write_text("from zhaiyao.jit import inline\nLIMIT = 2")
    assert jit.cache_folder(tmp_path) != before
