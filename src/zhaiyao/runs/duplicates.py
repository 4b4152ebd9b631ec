"""Records that repeat others."""

from collections.abc import Iterator
from hashlib import blake2b

from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import AnyRecord, Record


def fingerprint(*texts: str) -> bytes:
    """Equal for texts that differ only in the kind and amount of white space between their words."""
    joined = "\n".join(" ".join(text.split()) for text in texts)
    return blake2b(joined.encode("utf-8", "surrogatepass"), digest_size=16).digest()


class Distinct:
    """The items, less the copies of a text that add nothing. A copy with references of its own stays."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.removed = 0

    def __iter__(self) -> Iterator[AnyRecord]:
        records = (item for item in self._corpus if isinstance(item, Record))
        # A text that has references somewhere counts as seen already, for its copies that have none.
        seen = {fingerprint(record.text) for record in records if record.references}
        for item in self._corpus:
            if isinstance(item, Record):
                key = fingerprint(item.text, *item.references)
                if key in seen:
                    self.removed += 1
                    continue
                seen.add(key)
            yield item
