"""Which documents are read as long ones: those too long to have a lead, talks, and those made of chapters."""

import numpy as np

from zhaiyao.analysis.cues import DATELINE, UNFINISHED
from zhaiyao.analysis.layout import Role
from zhaiyao.document import Document
from zhaiyao.methods.auto.long.outline import headings_of
from zhaiyao.methods.auto.long.talks import is_talk
from zhaiyao.methods.auto.long.weights import read_weights
from zhaiyao.options import DEFAULT_SENTENCES
from zhaiyao.task import Task

# Tokens, which in Chinese are characters. Chinese news runs longer, and its lead is worth more.
_LONGEST_ARTICLE = {"zh": 6000, "en": 1500}
_STRETCH = 2  # an article with a dateline, or one that a card is made of, may be this many times as long
_OPENING = 3  # sentences
_MANY_SECTIONS = 3
_MANY_SENTENCES = 6  # a summary of so many has room for more than a lead and its details
_SENTENCE_WORDS = 27
_SENTENCE_CHARS = {"zh": 55, "en": 160}
_CARD = 2  # a summary of fewer sentences than this has room for the lead alone


def long_documents(task: Task) -> list[int]:
    batch = task.batch
    found = []
    for d, document in enumerate(batch.documents):
        model = batch.languages[d].model
        talk = is_talk(document.text)
        may_be_long = talk or document.structure or len(document.text) > _LONGEST_ARTICLE[model]
        if (
            may_be_long
            and _is_long(task, d, talk or _is_timed(document))
            and model in task.resources.load(read_weights).languages
        ):
            found.append(d)
    return found


def _is_timed(document: Document) -> bool:
    return bool(document.structure) and document.structure[0].time is not None


def _is_long(task: Task, d: int, is_speech: bool) -> bool:
    batch = task.batch
    size = batch.tokens.bounds[batch.bounds[d + 1]] - batch.tokens.bounds[batch.bounds[d]]
    longest = _LONGEST_ARTICLE[batch.languages[d].model]
    headings = headings_of(batch.documents[d])
    if size <= longest and len(headings) < 2 and not is_speech:
        return False
    roles = batch.layout.roles[batch.bounds[d] : batch.bounds[d + 1]]
    prose = batch.bounds[d] + np.flatnonzero(roles <= Role.ITEM)
    if not len(prose):
        return False
    has_dateline = (batch.cues[prose[:_OPENING]] & DATELINE).any()
    wanted = sentences_wanted(task, d)
    needs_lead = has_dateline or (task.options.limit and wanted < _CARD and not headings)
    if is_speech or size > longest * (_STRETCH if needs_lead else 1):
        return True
    sections = len(np.unique(batch.layout.sections[prose]))
    if has_dateline or sections < 2 or len(headings) < 2:
        return False
    opening = prose[batch.sentences.starts[prose] < batch.characters.bounds[d] + headings[0].start]
    has_lead = (batch.cues[opening] & UNFINISHED == 0).any()  # a title or a date is none
    is_paged = headings[0].page is not None
    return not has_lead or (sections > _MANY_SECTIONS and (is_paged or wanted >= _MANY_SENTENCES))


def sentences_wanted(task: Task, d: int) -> float:
    """About how many sentences the summary of document d will have."""
    options = task.options
    size = int(task.batch.sizes[d])
    counts: list[float] = [size]
    if options.ratio:
        counts.append(options.ratio * size)
    elif options.sentences or not options.limit:
        counts.append(options.sentences or DEFAULT_SENTENCES)
    if options.max_words:
        counts.append(options.max_words / _SENTENCE_WORDS)
    if options.max_chars:
        counts.append(options.max_chars / _SENTENCE_CHARS[task.batch.languages[d].model])
    return max(1.0, min(counts))
