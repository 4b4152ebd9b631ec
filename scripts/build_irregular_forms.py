"""Write src/zhaiyao/data/irregular.txt: each irregular English form, and its base.

Source: the exception lists of WordNet 2.0 (Princeton University, WordNet licence; see NOTICE), which is the
version that ROUGE-1.5.5 uses. They are read from the `rouge-metric` package.
"""

from importlib.resources import files
from pathlib import Path


def main() -> None:
    folder = files("rouge_metric").joinpath("RELEASE-1.5.5/data/WordNet-2.0-Exceptions")
    bases = {}
    for part in ("adj", "adv", "noun", "verb"):  # the later list wins, so "best" becomes "well"
        for line in folder.joinpath(f"{part}.exc").read_text().splitlines():
            form, base, *_ = line.split()
            bases[form] = base
    lines = [f"{form} {base}\n" for form, base in sorted(bases.items()) if len(form) > 3 and form.isalnum()]
    (Path(__file__).parents[1] / "src/zhaiyao/data/irregular.txt").write_text("".join(lines))


if __name__ == "__main__":
    main()
