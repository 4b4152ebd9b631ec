"""Keywords beside jieba.analyse and YAKE: F1 at 5, and time.

python benchmarks/keyphrases.py            about a minute
python benchmarks/keyphrases.py --unseen   with each source's labels left out of training; about a minute
"""

import logging
import statistics
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jieba.analyse
import yake
from harness import DATA, ROOT, duration, heading, one_core, race, records, row, texts

import zhaiyao
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.methods.keyphrases.lexicon import read_lexicon
from zhaiyao.methods.keyphrases.ranking import keyphrase_part
from zhaiyao.models.file import Model

TOP = 5
SETS = {
    "zh/mainland-labelled": "zh",
    "keywords/zh-csl": "zh",
    "keywords/en-inspec": "en",
    "keywords/en-kpcrowd": "en",
}

System = Callable[[str], Sequence[str]]


def ours(summarizer: zhaiyao.Summarizer, method: str = "auto") -> System:
    return lambda text: [keyword.text for keyword in summarizer.keywords(text, TOP, method=method)]


def peer(language: str) -> tuple[str, System]:
    if language == "zh":
        return "jieba.analyse", partial(jieba.analyse.extract_tags, topK=TOP)
    extractor = yake.KeywordExtractor(top=TOP)
    return "YAKE", lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def scores(system: System, rows: Sequence[dict[str, Any]]) -> tuple[float, float]:
    """The mean F1 and precision, on exact matches with the keywords that occur in the text, ignoring case."""
    f1 = []
    precision = []
    for record in rows:
        text = record["raw_text"]
        wanted = {
            keyword.lower() for keyword in record.get("keywords") or [] if keyword.lower() in text.lower()
        }
        if wanted:
            found = {phrase.lower() for phrase in system(text)}
            f1.append(2 * len(found & wanted) / (len(found) + len(wanted)))
            precision.append(len(found & wanted) / max(len(found), 1))
    return 100 * statistics.mean(f1), 100 * statistics.mean(precision)


def cell(system: System, name: str) -> str:
    return "{:.1f} ({:.0f})".format(*scores(system, records(name)))


def quality() -> None:
    heading("Keywords: F1 (and precision) at 5", ("set", "auto", "wsrank", "peer", "its F1"))
    summarizer = zhaiyao.Summarizer()
    for name, language in SETS.items():
        peer_name, system = peer(language)
        mine = (cell(ours(summarizer, method), name) for method in ("auto", "wsrank"))
        row(f"`{name}`", *mine, peer_name, cell(system, name))


def unseen() -> None:
    sys.path.append(str(ROOT / "scripts"))
    from build_keyphrases import SOURCES, train_part

    heading("Keywords: F1 (and precision) at 5, with a source left out", ("left out", "scored on", "F1"))
    for language in ("zh", "en"):
        for source in SOURCES[language]:
            part = train_part(DATA, language, read_lexicon(keyphrase_part(None, language)), without=source)
            model = Model.build({}, {f"keyphrases/{language}": part})
            name = source if source in SETS else "keywords/en-kpcrowd"
            row(f"`{source}`", f"`{name}`", cell(ours(zhaiyao.Summarizer(model=model)), name))


def speed() -> None:
    heading("Keywords: time for one text", ("text", "characters", "zhaiyao", "peer", "its time", "ratio"))
    groups = {f"`{name}`": (texts(name)[:60], language) for name, language in SETS.items()}
    for size in (100_000, 1_000_000):
        groups[f"Chinese news, joined to {size:,}"] = (["\n\n".join(texts("zh/rfi") * 2)[:size]], "zh")
    groups["English news, joined to 100,000"] = (["\n\n".join(texts("en/cnn"))[:100_000]], "en")
    for name, (group, language) in groups.items():
        peer_name, system = peer(language)
        systems = {"ours": ours(zhaiyao.Summarizer()), "theirs": system}
        with one_core():
            times = race({key: (partial(_run, s, group), len(group)) for key, s in systems.items()}, rounds=3)
        size = sum(map(len, group)) // len(group)
        ratio = f"{times['theirs'] / times['ours']:.3g}×"
        row(name, f"{size:,}", duration(times["ours"]), peer_name, duration(times["theirs"]), ratio)


def _run(system: System, group: Sequence[str]) -> None:
    for text in group:
        system(text)


def main() -> None:
    jieba.setLogLevel(logging.WARNING)
    quality()
    speed()


if __name__ == "__main__":
    WORKLOAD.expect_no_end()
    unseen() if "--unseen" in sys.argv else main()
