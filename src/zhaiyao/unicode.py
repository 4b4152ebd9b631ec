"""Facts about characters that both the readers and the analysis need."""

import re

# For a regular expression. ROUGE has ranges of its own, so that a change here cannot move a score.
HAN_RANGES = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"


def is_han(char: str) -> bool:
    """Whether it is in HAN_RANGES. This spares a small job the time to compile a pattern."""
    return (
        "\u3400" <= char <= "\u9fff" or "\uf900" <= char <= "\ufaff" or "\U00020000" <= char <= "\U0003ffff"
    )


def without_surrogates(text: str) -> str:
    """Half an emoji cannot be encoded. One U+FFFD replaces each, so that offsets still hold."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
