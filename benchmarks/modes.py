"""Whether plain Python and compiled kernels make the same picks, on the first documents of every dev set.

python benchmarks/modes.py CHARACTERS, for about that much text from each set.
"""

import json
import os
import subprocess
import sys
from itertools import accumulate

from harness import DATA, heading, row, texts

import zhaiyao

JOBS = [{}, {"max_chars": 100}, {"method": "textrank"}]


def sample(characters: int) -> list[str]:
    found = []
    for path in sorted(DATA.glob("*/*.dev.jsonl.gz")):
        if path.parent.name != "keywords" and not path.name.startswith("multinews"):
            own = texts(f"{path.parent.name}/{path.name.partition('.')[0]}")
            starts = accumulate(map(len, own), initial=0)
            found += [text for text, start in zip(own, starts, strict=False) if start < characters]
    return found


def picks(characters: int) -> list[list[str]]:
    documents = sample(characters)
    return [[summary.text for summary in zhaiyao.summarize_many(documents, workers=1, **job)] for job in JOBS]


def main(characters: int) -> None:
    command = [sys.executable, __file__, str(characters), "--print"]
    plain = json.loads(subprocess.check_output(command, env=os.environ | {"ZHAIYAO_KERNELS": "plain"}))
    heading("Plain Python against compiled kernels", ["options", "documents", "that differ"])
    for job, ours, theirs in zip(JOBS, plain, picks(characters), strict=True):
        row(job, len(ours), sum(a != b for a, b in zip(ours, theirs, strict=True)))


if __name__ == "__main__":
    if "--print" in sys.argv:
        print(json.dumps(picks(int(sys.argv[1]))))
    else:
        main(int(sys.argv[1]))
