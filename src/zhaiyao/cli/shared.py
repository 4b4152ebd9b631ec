"""The groups of options that several commands share."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zhaiyao.cli import arguments as a
from zhaiyao.errors import ZhaiyaoError

if TYPE_CHECKING:
    from zhaiyao.files.corpora.reader import Corpus


class Group:
    def given(self) -> dict[str, Any]:
        """The options that were given, by the names that the library has for them."""
        return {name: value for name, value in asdict(self).items() if value is not None}  # type: ignore[call-overload]


@dataclass
class Input(Group):
    """How to read the files."""

    text_field: a.TextField = None
    title_field: a.TitleField = None
    id_field: a.IdField = None
    encoding: a.Encoding = None
    markup: a.Markup = None

    def open(self, files: list[Path] | None, keep: list[str] | None = None) -> "Corpus":
        """No files means standard input."""
        from zhaiyao.files.corpora.opening import open_corpus

        has_references = isinstance(self, InputWithReferences)
        if any(map(_is_prose, files or ())):
            raise ZhaiyaoError("That is a text, not the name of a file. Pipe it to standard input.")
        return open_corpus(files or [Path("-")], self.given(), keep or (), has_references)


@dataclass
class InputWithReferences(Input):
    reference_field: a.ReferenceField = None


@dataclass
class Selection(Group):
    """What to pick, and how much."""

    method: a.Method = None
    sentences: a.Sentences = None
    ratio: a.Ratio = None
    max_chars: a.MaxChars = None
    max_words: a.MaxWords = None
    query: a.Query = None
    language: a.Language = None
    trim: a.Trim = None


@dataclass
class WordFiles(Group):
    """The files that say what a word is, and what it is worth."""

    model: a.ModelFile = None
    stopwords: a.Stopwords = None
    user_words: a.UserWords = None

    def loaded(self) -> dict[str, Any]:
        """As `Summarizer` takes them."""
        from zhaiyao.files.wordlists import with_words_read

        return with_words_read(self.given())


@dataclass
class ResourceFiles(WordFiles):
    thesaurus: a.Thesaurus = None


@dataclass
class Machines(Group):
    """Where a corpus is worked on."""

    workers: a.Workers = None
    ray: a.Ray = None


def _is_prose(argument: Path) -> bool:
    """Whether it ends as a sentence does, or has several lines, and names no file."""
    name = str(argument)
    looks_like_prose = "\n" in name or name.endswith(tuple(".!。！？”"))
    return looks_like_prose and not os.path.lexists(name)
