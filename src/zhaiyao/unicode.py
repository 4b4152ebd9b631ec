"""Facts about characters that both the readers and the analysis need."""

import re

# For a regular expression. ROUGE has ranges of its own, so that a change here cannot move a score.
HAN_RANGES = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# The East Asian scripts that put no space between words, with their punctuation. Korean is not among them.
UNSPACED_RANGES = "\u2e80-\ua4cf\uf900-\ufaff\ufe10-\ufe6f\uff00-\uffef\U00020000-\U0003ffff"
FIRST_CJK = "\u2e80"  # from here on, most characters are square


def is_han(char: str) -> bool:
    """Whether it is in HAN_RANGES. This spares a small job the time to compile a pattern."""
    return (
        "\u3400" <= char <= "\u9fff" or "\uf900" <= char <= "\ufaff" or "\U00020000" <= char <= "\U0003ffff"
    )


def without_surrogates(text: str) -> str:
    """Half an emoji cannot be encoded. One U+FFFD replaces each, so that offsets still hold."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
