import os
import subprocess
import sys

from numba.core.dispatcher import Dispatcher
from support import ROOT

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
    assert {function.__name__ for function in kernels if len(function.signatures) > 1} == set()
    # A kernel that another calls is part of that one's cached code.
    called = {name for function in compiled for name in function.py_func.__code__.co_names}
    assert {function.__name__ for function in kernels if not function.signatures} <= called


def test_a_change_to_an_imported_file_starts_a_new_cache(tmp_path):
    def digest(helper, other):
        package = tmp_path / f"{helper}{other}" / "zhaiyao"
        package.mkdir(parents=True)
        (package / "kernel.py").write_text("from zhaiyao import helper")
        (package / "helper.py").write_text(f"LIMIT = {helper}")
        (package / "other.py").write_text(f"LIMIT = {other}")
        return jit.source_digest("zhaiyao.kernel", package.parent)

    assert digest(1, 1) == digest(1, 2) != digest(2, 1)


SUMMARIES = """
import json, zhaiyao
from support import EN, ZH
from zhaiyao.methods import METHODS
texts = [ZH, EN, "“大桥通车了。”他说，“居民都很高兴。”（完）"]
budgets = [{}, {"max_chars": 120}, {"query": "通行费 insurers"}]
summaries = [zhaiyao.summarize(t, method=m, **b) for t in texts for m in METHODS if m != "oracle" for b in budgets]
print(json.dumps([summary.text for summary in [*summaries, zhaiyao.summarize_together([ZH, ZH[30:]])]]))
"""


def test_kernels_give_the_same_picks_as_plain_python(capsys):
    exec(SUMMARIES, {})
    plain = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", SUMMARIES],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=ROOT / "tests",
        capture_output=True,
        text=True,
    )
    assert (plain.stdout, plain.stderr) == (capsys.readouterr().out, "")
