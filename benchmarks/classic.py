"""Luhn, Edmundson, SumBasic and KL beside sumy's, from raw Chinese news to three sentences."""

import peers
from harness import heading, one_core, race, texts, versus
from summarizers import each, many

RIVALS = {"luhn": "Luhn", "edmundson": "Edmundson", "sumbasic": "SumBasic", "kl": "KL"}


def main() -> None:
    heading("The word-frequency methods, for one article on one core")
    articles = texts("zh/mainland", "train")[:400]
    with one_core():
        for method, peer in RIVALS.items():
            best = race({method: many(articles, method), peer: each(peers.sumy(peer), articles)}, rounds=3)
            versus(f"`{method}`", best[method], f"sumy {peer}", best[peer])


if __name__ == "__main__":
    main()
