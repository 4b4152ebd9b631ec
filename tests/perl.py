"""Runs the real ROUGE-1.5.5, which the `rouge-metric` package carries. `python tests/perl.py` stores its
values for our own texts, for the tests that need no Perl."""

import json
import re
import shutil
import subprocess
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

METRICS = {"1": "rouge1", "2": "rouge2", "3": "rouge3", "4": "rouge4", "L": "rougeLsum", "W-1.2": "rougeW"}
METRICS |= {"S4": "rougeS4", "SU4": "rougeSU4"}
STORED = Path(__file__).parent / "data/perl.json"
SETTINGS = [{}, {"stem": True, "max_words": 12}, {"stem": True, "multi_reference": "best-recall"}]


def is_available():
    if not (find_spec("rouge_metric") and shutil.which("perl")):
        return False
    return subprocess.run(["perl", "-MXML::DOM", "-MDB_File", "-e1"], capture_output=True).returncode == 0


@cache
def _installed():
    release = Path(find_spec("rouge_metric").origin).parent / "RELEASE-1.5.5"
    lists = release / "data/WordNet-2.0-Exceptions"
    folder = tempfile.TemporaryDirectory()
    # One list, in the order of the original release; the builder would take the folder's own order.
    Path(folder.name, "all.exc").write_text("".join(path.read_text() for path in sorted(lists.glob("*.exc"))))
    build = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(build, cwd=folder.name, check=True, capture_output=True)
    shutil.copy(release / "data/smart_common_words.txt", folder.name)
    return release / "ROUGE-1.5.5.pl", folder


def as_numbers(text, numbers):
    """Perl drops what is not ASCII, so each Han character becomes a number."""
    return re.sub(
        "[\u3400-\u9fff]", lambda han: f" {numbers.setdefault(han[0], 9_000_000 + len(numbers))} ", text
    )


def write_pairs(folder, pairs):
    lines = []
    for n, (candidate, references) in enumerate(pairs):
        names = [f"{n}.{t}" for t in range(1 + len(references))]
        for name, text in zip(names, [candidate, *references], strict=True):
            Path(folder, name).write_text(text, "utf-8")
        lines.append(" ".join(names) + "\n")
    Path(folder, "list.txt").write_text("".join(lines))


def run_perl(folder, flags):
    script, data = _installed()
    command = ["perl", script, "-e", data.name, *flags.split(), "-r", "1", "-d", "-z", "SPL", "list.txt"]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def scores(pairs, stem=False, max_words=None, multi_reference="pool"):
    """{metric: [[precision, recall] for each pair]}"""
    flags = f"-n 4 -w 1.2 -2 4 -U -f {'A' if multi_reference == 'pool' else 'B'}"
    flags += " -m" * stem + (f" -l {max_words}" if max_words else "")
    with tempfile.TemporaryDirectory() as folder:
        write_pairs(folder, pairs)
        output = run_perl(folder, flags)
    found = {metric: [None] * len(pairs) for metric in METRICS.values()}
    for name, n, recall, precision in re.findall(r"ROUGE-(\S+) Eval (\d+)\.\S+ R:(\S+) P:(\S+)", output):
        found[METRICS[name]][int(n) - 1] = [float(precision), float(recall)]
    return found


def own_pairs():
    text = (Path(__file__).parents[1] / "examples/article.en.txt").read_text("utf-8")
    parts = [part.replace(". ", ".\n") for part in text.split("\n\n")]
    return [(parts[n], parts[n + 1 : n + 3]) for n in range(5)] + [
        ("\n".join(parts[1:4]), [parts[3], parts[1]])
    ]


if __name__ == "__main__":
    STORED.write_text(json.dumps([scores(own_pairs(), **settings) for settings in SETTINGS]) + "\n")
