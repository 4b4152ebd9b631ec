"""Japanese. MeCab cuts its words with the IPA dictionary, and its terms are the nouns.

Nouns do not inflect, so they need no stemmer, and most verbs that carry a topic are a noun with する.
"""

from collections.abc import Iterator

from zhaiyao.languages.language import WordStart
from zhaiyao.languages.libraries import from_libraries, morphemes

_NOUN = ("名詞", "接頭詞,名詞接続")  # with the prefixes that are part of one
# Dependent nouns, pronouns, the stems of auxiliaries, and honorifics: こと, 彼, そう, さん.
_FUNCTION_NOUN = ("名詞,非自立", "名詞,代名詞", "名詞,特殊", "名詞,接尾,助動詞語幹", "名詞,接尾,人名")


def _cut_words(text: str) -> Iterator[WordStart]:
    for offset, tags in morphemes(text, "ipadic"):
        yield WordStart(offset, tags.startswith(_NOUN) and not tags.startswith(_FUNCTION_NOUN))


LANGUAGE = from_libraries("ja", is_spaced=False, cut_words=_cut_words, model="zh")
