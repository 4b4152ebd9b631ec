"""The HTML report. Its charts are inline SVG, so their text is set in the reader's own fonts."""

import json
import math
import re
from collections.abc import Sequence
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple

import msgspec

from zhaiyao.errors import needs, unknown
from zhaiyao.experiment import tables
from zhaiyao.experiment.results import Result, Sample
from zhaiyao.scoring.statistics import Estimate

_FOLDERS = re.compile(r'"(?:/|[A-Za-z]:\\\\)(?:[^"]*[/\\])?')
_CHINESE = {
    "Summarization report": "摘要方法对比报告",
    "documents": "篇文档",
    "Overview": "总览",
    "Each metric": "各项指标",
    "Pairs": "两两对比",
    "Sweeps": "参数扫描",
    "Samples": "样例",
    "How to repeat it": "复现信息",
    "Winners, checked on held-out documents": "最优设置在留出文档上的检验",
    "system": "方法",
    "char": "字",
    "word": "词",
    "precision": "准确率",
    "recall": "召回率",
    "f1": "F1",
    "characters": "字数",
    "sentences": "句数",
    "µs": "微秒/篇",
    "rounds": "迭代轮数",
    "95% interval": "95% 置信区间",
    "best on": "最优篇数",
    "over lead": "较 lead",
    "first": "甲",
    "second": "乙",
    "difference": "差值",
    "wins": "胜",
    "losses": "负",
    "both right": "都选中",
    "only first": "仅甲选中",
    "only second": "仅乙选中",
    "settings": "设置",
    "best settings": "最优设置",
    "tuning": "调参集",
    "held out": "留出集",
    "gain there": "留出集上的提升",
    "best": "领先 lead 最多",
    "typical": "一般情形",
    "worst": "落后 lead 最多",
    "Reference": "参考摘要",
    "Dots are means, and bars 95% intervals.": "圆点为均值，横线或竖线为 95% 置信区间。",
    "± is the standard deviation. p is Holm-corrected over the pairs; * is p < 0.05.":
        "± 为标准差。p 值来自配对置换检验，已做 Holm 校正；* 表示 p < 0.05。",
    "κ is agreement on the chosen sentences. The last three columns count the oracle's sentences.":
        "κ 衡量两种方法选句的一致程度；后三列统计选中 oracle 句子的个数。",
    "Articles of like length. Pick a method to highlight its sentences.":
        "以下文章篇幅相近。点选一种方法，即可在原文中标出它选的句子。",
}  # fmt: skip


class Axis(NamedTuple):
    """Round values, in points of ROUGE, that take in every interval."""

    ticks: list[float]

    def share(self, value: float) -> float:
        return (100 * value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def axis_for(estimates: Sequence[Estimate]) -> Axis:
    low, high = 100 * min(e.low for e in estimates), 100 * max(e.high for e in estimates)
    step = next(step for step in (0.5, 1, 2, 5, 10, 20, 25) if high - low <= 4 * step)
    first = math.floor(low / step)
    return Axis([n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)])


def check_language(language: str) -> None:
    """Also that the report's extra is installed, so that a command can fail before its work, not after."""
    with needs("report", "The HTML report"):
        import_module("jinja2")
    if language not in ("zh", "en"):
        raise unknown("report language", language, ("zh", "en"))


def render(result: Result, samples: Sequence[Sample], language: str) -> str:
    check_language(language)
    import jinja2

    words = _CHINESE if language == "zh" else {"f1": "F1"}
    template = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
        files("zhaiyao.experiment").joinpath("report.html").read_text("utf-8")
    )
    # A report is handed to others, so it names files without the folders that they were in.
    plan = _FOLDERS.sub('"', json.dumps(msgspec.to_builtins(result.plan), ensure_ascii=False, indent=2))
    page = template.render(
        result=result,
        samples=samples,
        plan=plan,
        language=language,
        tables=tables,
        axis_for=axis_for,
        _=lambda text: words.get(text, text),
    )
    return page.encode("utf-8", "replace").decode()  # half an emoji cannot be written
