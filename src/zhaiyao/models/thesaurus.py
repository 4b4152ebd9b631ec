"""Groups of synonyms, from a WordNet database folder or from a file such as Cilin."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from zhaiyao.analysis.terms import term_keys
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.decoding import decode
from zhaiyao.files.paths import as_path
from zhaiyao.languages import ENGLISH

_CILIN_CODE = re.compile(r"[A-L][a-z]\d\d[A-Z]\d\d([=#@])")


class Thesaurus:
    def __init__(self, groups: Iterable[list[str]], stemmer: str | None = ENGLISH.stemmer) -> None:
        self._groups = [group for group in groups if len(group) > 1]
        self._by_stemmer = {stemmer: self}
        keys = iter(term_keys([word for group in self._groups for word in group], stemmer).tolist())
        self.synonyms: dict[int, set[int]] = defaultdict(set)
        for group in self._groups:
            members = {next(keys) for _ in group}
            for key in members:
                self.synonyms[key] |= members

    def under(self, stemmer: str | None) -> "Thesaurus":
        """For the terms that this stemmer makes."""
        if stemmer not in self._by_stemmer:
            self._by_stemmer[stemmer] = Thesaurus(self._groups, stemmer)
        return self._by_stemmer[stemmer]

    def steps_from(self, terms: Iterable[int], furthest: int) -> dict[int, int]:
        """How many synonym steps from the terms each term within reach is."""
        steps = dict.fromkeys(terms, 0)
        for step in range(1, furthest + 1):
            latest = [key for key, n in steps.items() if n == step - 1]
            reached = {synonym for key in latest for synonym in self.synonyms.get(key, ())}
            steps = dict.fromkeys(reached, step) | steps
        return steps


def read_thesaurus(path: Path) -> Thesaurus:
    path = as_path(path)
    try:
        thesaurus = Thesaurus(
            _wordnet(path) if path.is_dir() else _groups(decode(path.read_bytes(), str(path)))
        )
    except OSError as error:
        raise ZhaiyaoError(f"Cannot read the thesaurus {path}: {error.strerror}.") from None
    if not thesaurus.synonyms:
        raise ZhaiyaoError(
            f"{path} has no synonyms. Give a WordNet folder, or a file with a group on each line."
        )
    return thesaurus


def _wordnet(folder: Path) -> Iterator[list[str]]:
    """A line of a data file is: offset, file, part of speech, count in hex, then each word and its sense."""
    for path in sorted(folder.glob("data.*")):
        for count, rest in re.findall(r"(?m)^\d{8} \d\d \w ([0-9a-f]{2}) (.*)", path.read_text("latin-1")):
            words = rest.split(" ", 2 * int(count, 16))[:-1:2]
            yield [word.partition("(")[0] for word in words if "_" not in word]


def _groups(text: str) -> Iterator[list[str]]:
    for line in text.splitlines():
        code = _CILIN_CODE.match(line)
        if not code or code[1] == "=":  # Cilin's # marks words that are only related
            yield re.findall(r"[^\s,，、;；]+", line[code.end() if code else 0 :])
