"""Vietnamese. Spaces separate its syllables, and pyvi says which of them make one word. Words do not inflect."""

import re
import threading
import warnings
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from zhaiyao.languages.libraries import from_libraries

_TOKEN = re.compile(r"\w+|[^\w\s]")
_CONTINUES_WORD = "I_W"
_tagging = threading.Lock()  # the model keeps the sentence that it is tagging


@cache
def _tokenizer() -> Any:
    with warnings.catch_warnings(action="ignore"):  # about the escapes in its patterns
        return import_module("pyvi.ViTokenizer").ViTokenizer


def _find_inner_spaces(text: str) -> Iterator[int]:
    """pyvi's own `tokenize` rewrites the text, so its model is asked about tokens whose offsets are known."""
    tokens = list(_TOKEN.finditer(text))
    with _tagging:
        features = _tokenizer().sent2features([token[0] for token in tokens], False)
        labels = _tokenizer().model.predict_single(features)
    for before, token, label in zip(tokens, tokens[1:], labels[1:], strict=False):
        are_syllables = before[0].isalpha() and token[0].isalpha() and before.end() + 1 == token.start()
        starts_name = token[0].istitle() and not before[0].istitle()
        if label == _CONTINUES_WORD and are_syllables and not starts_name:
            yield before.end()


LANGUAGE = from_libraries("vi", find_inner_spaces=_find_inner_spaces)
