import os
import subprocess
import sys

import pytest
from support import ROOT


def run(program, **settings):
    environment = {name: value for name, value in os.environ.items() if name != "ZHAIYAO_KERNELS"}
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=environment | settings,
        cwd=ROOT / "tests",
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("call", ["summarize(ZH)", "summarize(EN, max_chars=99)", "rouge(ZH, ZH[9:])"])
def test_a_small_job_does_not_import_numba(call, tmp_path):
    program = (
        f"import sys, zhaiyao; from support import EN, ZH; zhaiyao.{call}; print('numba' in sys.modules)"
    )
    assert run(program, NUMBA_CACHE_DIR=str(tmp_path)) == "False\n"


def test_one_article_imports_nothing_that_is_only_for_other_jobs():
    modules = run("import sys, zhaiyao; from support import ZH; zhaiyao.summarize(ZH); print(*sys.modules)")
    for unused in ("long.plan", "query.evidence", "keyphrases.ranking", "parallel.processes", "rjieba"):
        assert unused not in modules


SIGNATURES = """
from zhaiyao.jit.compiler import DISPATCHERS
from zhaiyao.jit.held import value_held
from zhaiyao.jit.registry import SOURCES, is_registered, values_used
from zhaiyao.warmup import warm_up
warm_up()
kernels = [name for name, source in SOURCES.items() if source.options.get("nogil") and name is not value_held]
called = {used for source in SOURCES.values() for used in values_used(source.function) if is_registered(used)}
counts = {name: len(DISPATCHERS[name].signatures) if name in DISPATCHERS else 0 for name in kernels}
print([name.__name__ for name, count in counts.items() if count > 1 or not (count or name in called)])
"""


@pytest.mark.slow
def test_warming_up_compiles_every_kernel_for_one_signature():
    assert run(SIGNATURES) == "[]\n"


RESULTS = """
import json, zhaiyao
from support import EN, ROOT, ZH
from zhaiyao.methods import METHODS
texts = [ZH, EN, "“大桥通车了。”他说，“居民都很高兴。”（完）"]
budgets = [{}, {"max_chars": 120}, {"query": "通行费 insurers"}]
found = [zhaiyao.summarize(t, method=m, **b) for t in texts for m in METHODS for b in budgets]
found += [zhaiyao.summarize_together([ZH, ZH[30:]]), zhaiyao.summarize(ROOT / "examples/report.pdf", 4)]
found += [zhaiyao.compress(texts, "大桥有多长？")]
print(json.dumps([result.to_dict() for result in found], indent=0))
print([zhaiyao.keywords(text, title="大桥 barrier") for text in [*texts, ZH * 12]])
"""
# As with a cache that holds only some kernels.
MIXED = """
import itertools
from zhaiyao.jit.workload import WORKLOAD
turns, modes = itertools.cycle({}), dict()
WORKLOAD.repays_compiling = lambda kernel: modes[kernel] if kernel in modes else modes.setdefault(kernel, next(turns))
"""


@pytest.mark.slow
def test_results_are_the_same_to_the_last_digit_however_kernels_run():
    compiled = run(RESULTS, ZHAIYAO_KERNELS="compiled").splitlines()
    assert run(RESULTS, NUMBA_DISABLE_JIT="1").splitlines() == compiled
    for turns in ([True, False], [False, True]):
        assert run(MIXED.format(turns) + RESULTS).splitlines() == compiled


@pytest.mark.slow
def test_loading_kernels_imports_nothing_that_only_compiling_needs():
    program = "import sys; from zhaiyao.warmup import warm_up; warm_up(); print(*sys.modules)"
    run(program)
    assert "numba.np.arraymath" not in run(program).split()
