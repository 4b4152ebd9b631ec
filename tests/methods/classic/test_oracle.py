import json

import pytest
from support import invoke, random_document, read_lines

import zhaiyao


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "budget", [{"sentences": 4}, {"max_chars": 120}, {"sentences": 9, "stop_early": True}]
)
def test_against_the_greedy_choice_written_plainly(seed, budget):
    text = random_document(seed, 15)[0]
    references = [random_document(seed + n, 3)[0] for n in (10, 20)]
    sentences = [span.text for span in zhaiyao.split_sentences(text)]

    def joined(picks):
        return " ".join(sentences[s] for s in sorted(picks))

    def merit(picks):
        return sum(
            score.f1 for score in zhaiyao.rouge(joined(picks), references, ["rouge1", "rouge2"]).values()
        )

    picks = []
    by_merit_alone = sorted(range(15), key=lambda s: -merit([s]))
    while len(picks) < budget.get("sentences", 15):
        trials = [[*picks, s] for s in by_merit_alone if s not in picks]
        best = max(
            (t for t in trials if len(joined(t)) <= budget.get("max_chars", 9999)), key=merit, default=None
        )
        if not best or (budget.get("stop_early") and merit(best) <= merit(picks)):
            break
        picks = best
    summary = zhaiyao.summarize(zhaiyao.Document(text, references=references), method="oracle", **budget)
    assert summary.text == joined(picks)


def test_labels_for_a_corpus(tmp_path):
    text = "The storm came. The ferry sailed. The bank shut."
    rows = [
        {"text": text, "summary": reference} for reference in ("A bank shut.", None, "A ferry sailed.", "...")
    ]
    (tmp_path / "c.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    done = invoke("summarize", tmp_path / "c.jsonl", "-m", "oracle", "-n", 1, "-o", tmp_path / "labels.jsonl")
    assert [row["sentences"][0]["index"] for row in read_lines(tmp_path / "labels.jsonl")] == [2, 1]
    assert done.returncode == 3


def test_a_text_alone_is_refused():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="needs a reference"):
        zhaiyao.summarize("The storm came.", method="oracle")
