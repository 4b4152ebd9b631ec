"""What can go from the middle of an English sentence, and leave it grammatical and true."""

from zhaiyao.jit import helper, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.asides import TRIFLE, Aside
from zhaiyao.methods.auto.news.pieces import COMMA_MARK
from zhaiyao.methods.auto.news.segments import Segments


@helper
def add_english_asides(segments: Segments, asides: list[Aside]) -> None:
    verb = _verb_after_aside(segments)
    if verb:
        asides.append(Aside(segments.stops[_subject_end(segments)], segments.starts[verb], TRIFLE))


@inline
def _subject_end(segments: Segments) -> int:
    """The last segment of the first clause."""
    n = 0
    while segments.clauses[n + 1] == segments.clauses[0]:
        n += 1
    return n


@inline
def _verb_after_aside(segments: Segments) -> int:
    """In "Ann Lee, 45, of Leeds, was …", the segment that starts with the verb; else 0."""
    if segments.opening[0] & word.ADVERBIAL:
        return 0
    is_relative = False  # a hedge in "who is alleged to have …" goes with all that it qualifies
    for n in range(len(segments.ends)):
        commas = segments.clauses[n] - segments.clauses[0]
        if commas > 1 and segments.marks[n] & COMMA_MARK and segments.opening[n] & word.VERB:
            return n
        if segments.marks[n]:
            is_relative = commas > 0 and segments.opening[n] & word.RELATIVE != 0
        if segments.anywhere[n] & (word.HEDGE | word.SPEECH) and not is_relative:
            return 0
        if commas == 0 and segments.anywhere[n] & word.VERB:
            return 0
    return 0
