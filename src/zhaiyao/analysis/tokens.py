"""The tokens of a scan, which stay in machine form."""

import numpy as np

from zhaiyao.analysis.characters import VARIANT
from zhaiyao.analysis.scanning import Scan
from zhaiyao.analysis.words import Words, find_words, with_plain_keys
from zhaiyao.jit import kernel
from zhaiyao.jit.held import Held


def tokens_of(scan: Held[Scan]) -> Held[Words]:
    tokens, has_variants = _tokens(scan)
    return Held(with_plain_keys(scan.value.characters, tokens.value)) if has_variants else tokens


@kernel
def _tokens(scan: Held[Scan]) -> tuple[Held[Words], bool]:
    _, folded, kinds, _ = scan.value.characters
    tokens = find_words(folded, kinds, scan.value.sentences, np.empty(0, np.bool_))
    return Held(tokens), kinds.max() == VARIANT
