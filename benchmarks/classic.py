"""Luhn, Edmundson, SumBasic and KL beside sumy's, from news to three sentences.

We start from raw text. sumy does in Chinese, and is given the sentences in English.
"""

import peers
from harness import heading, one_core, race, texts, versus
from summarizers import each, many

import zhaiyao

RIVALS = {"luhn": "Luhn", "edmundson": "Edmundson", "sumbasic": "SumBasic", "kl": "KL"}


def main() -> None:
    heading("The word-frequency methods, for one article on one core")
    chinese = texts("zh/mainland", "train")[:400]
    english = texts("en/cnn")
    sentences = [[sentence.text for sentence in zhaiyao.split_sentences(text)] for text in english[:100]]
    with one_core():
        for method, peer in RIVALS.items():
            jobs = {
                "zh": many(chinese, method),
                "sumy zh": each(peers.sumy(peer), chinese),
                "en": many(english[:100] * 4, method),
                "sumy en": each(peers.sumy_english(peer), sentences),
            }
            best = race(jobs, rounds=3)
            versus(f"`{method}`", best["zh"], f"sumy {peer}", best["sumy zh"])
            versus(f"`{method}`, English", best["en"], f"sumy {peer}", best["sumy en"])


if __name__ == "__main__":
    main()
