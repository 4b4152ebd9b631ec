"""`auto` against `lead` on the dev sets. With --unseen, each set is scored by a model that never saw its source."""

import sys

import numpy as np
from harness import DATA, ROOT, heading, records, row

import zhaiyao
from zhaiyao.models.file import Model
from zhaiyao.training.auto import train_auto

CHINESE = [f"zh/{name}" for name in "rfi bbc peoples-daily nyt vcsum cail lexeval solidot".split()]
ENGLISH = [f"en/{name}" for name in "dailymail cnn scisummnet gum".split()]
HEADLINES = [f"zh/headlines-{name}" for name in ("xinhua", "zaobao", "cna")]
METRICS = ["rouge1", "rouge2"]


def without(name: str) -> zhaiyao.Summarizer:
    sys.path.append(str(ROOT / "scripts"))
    from build_model import examples_of, sources, start_for

    language, source = name.split("/")
    paths = [path for path in sources(DATA, language) if not path.name.startswith(f"{source}.")]
    examples = [example for path in paths for example in examples_of(path)]
    learned = train_auto(examples, language, start_for(language), 0, lambda: None)
    return zhaiyao.Summarizer(model=Model.build({}, {f"auto/{language}": learned}))


def gains(
    name: str, summarizer: zhaiyao.Summarizer, part: str, fair: bool = False, **budget: int
) -> list[float]:
    """Prints a row, and returns the gain in each metric."""
    chosen = records(name)
    if fair:  # where the text repeats the headline, `lead` wins by copying it, which auto must not
        chosen = [r for r in chosen if not _repeats_headline(r["raw_text"], r["reference_summary"])]
    articles, references = [r["raw_text"] for r in chosen], [r["reference_summary"] for r in chosen]
    ours, lead = (
        zhaiyao.rouge_many(
            [s.text for s in summarizer.summarize_many(articles, method=m, **budget)], references, METRICS
        )
        for m in ("auto", "lead")
    )
    tests = [zhaiyao.paired_test(getattr(ours[m], part), getattr(lead[m], part)) for m in METRICS]
    means = (
        " / ".join(f"{100 * getattr(scores[m], part).mean():.1f}" for m in METRICS) for scores in (lead, ours)
    )
    row(
        f"`{name}`" + ", where the text does not repeat the headline" * fair,
        len(chosen),
        *means,
        *(f"{100 * t.mean:+.1f} ({100 * t.low:+.1f} to {100 * t.high:+.1f})" for t in tests),
    )
    return [100 * test.mean for test in tests]


def _repeats_headline(text: str, headline: str) -> bool:
    first = text.strip().partition("\n")[0]
    return "。" not in first and zhaiyao.rouge(first, headline)["rouge2"].recall > 0.5


def table(
    title: str, names: list[str], summarizers: dict[str, zhaiyao.Summarizer], part: str, **budget: int
) -> None:
    heading(title, ["set", "documents", "`lead`", "`auto`", "gain in ROUGE-1", "gain in ROUGE-2"])
    means = np.mean([gains(name, summarizers[name], part, **budget) for name in names], axis=0)
    row("**mean**", "", "", "", *(f"**{mean:+.2f}**" for mean in means))


def main(unseen: bool = False) -> None:
    summarizers = {
        name: without(name) if unseen else zhaiyao.Summarizer() for name in CHINESE + ENGLISH + HEADLINES
    }
    table("Chinese, 3 sentences, F1", CHINESE, summarizers, "f1")
    table("English, 3 sentences, F1", ENGLISH, summarizers, "f1")
    table("Headlines, 150 characters, recall", HEADLINES, summarizers, "recall", max_chars=150)
    gains(HEADLINES[0], summarizers[HEADLINES[0]], "recall", fair=True, max_chars=150)
    if not unseen:
        table("Chinese, 150 characters, recall", CHINESE, summarizers, "recall", max_chars=150)


if __name__ == "__main__":
    main("--unseen" in sys.argv)
