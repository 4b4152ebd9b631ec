"""Compile every kernel, by using every feature once."""

from zhaiyao.compression.api import compress
from zhaiyao.document import Document
from zhaiyao.files.corpora.records import Place, Record
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.methods import METHODS, ORACLE
from zhaiyao.runs.prepared import analyze, prepare
from zhaiyao.scoring.extractiveness import measure_pairs
from zhaiyao.scoring.scorer import rouge
from zhaiyao.scoring.settings import METRICS
from zhaiyao.summarizer import Summarizer

_TEXT = "新桥今天通车。新桥全长三公里。\nThe new bridge opened today. The bridge is long."


def warm_up() -> None:
    WORKLOAD.expect_no_end()
    summarizer = Summarizer()
    for method in [*METHODS, ORACLE]:
        summarizer.summarize(Document(_TEXT, references=[_TEXT]), method=method)
    summarizer.summarize(_TEXT, max_chars=20)
    summarizer.summarize("“通车了。”居民都来看。", trim=False)  # its first sentence ends at a doubtful mark
    in_parts = f"# 一\n{_TEXT}\n# 二\n{_TEXT}"
    summarizer.summarize(in_parts)
    summarizer.summarize(in_parts, method="lead")
    summarizer.summarize(_TEXT, title="新桥通车")
    summarizer.summarize_together([_TEXT, _TEXT], query="新桥")
    summarizer.summarize(_TEXT, method="lead", query="新桥")
    compress(_TEXT, "新桥")
    (row,) = prepare(summarizer, [Record(Document(_TEXT), Place(""))])
    summarizer.keywords(_TEXT, method="wsrank")
    summarizer.keywords_of(analyze(summarizer, [Record(Document(_TEXT), Place(""), prepared=row)]), 1)
    rouge(_TEXT, _TEXT, METRICS, stem=True)
    measure_pairs([_TEXT], [_TEXT])
