"""SRT and WebVTT to a Document. Each cue is a block with its time, and speech runs on from cue to cue."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import NamedTuple

from zhaiyao.document import Document, check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.source import Source
from zhaiyao.markup.drafts import Draft, assemble, one_line
from zhaiyao.plaintext.lines import is_finished
from zhaiyao.unicode import HAN_RANGES

_TIME = r"(?:(\d{1,3}):)?(\d\d?):(\d\d?)(?:[,.](\d{1,3}))?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*--?>[ \t]*{_TIME}.*\n?", re.MULTILINE)
_NOT_SPEECH = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)\b.*", re.DOTALL)
_STYLING = re.compile(r"</?(?:[biuc]|v|font|lang|ruby)\b[^<>]*>|<rt>[^<>]*(?:</rt>)?|<[\d:.]+>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v[ .]([^<>]*)>")
_TURN = re.compile(r"(?:-|>>) ?(?=[^\d-])")
_SOUND = re.compile(r"(?:[(（\[【][^()（）\[\]【】]*[)）\]】]|[♪♫\s])+")
_HAN = re.compile(f"[{HAN_RANGES}]")
_PAUSE = 2.0  # seconds of silence that end a paragraph
_LONGEST_UNPUNCTUATED = 120  # characters of English that stand in for a sentence


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    voice: str


def read_subtitles(source: Source) -> Document:
    text = check_text(source.text()).replace("\r\n", "\n").replace("\r", "\n")
    cues = list(_cues(text))
    if not cues and text.strip() and not text.lstrip().startswith("WEBVTT"):
        raise ZhaiyaoError(f"{source.name} has no subtitles: no line is like 00:00:01,000 --> 00:00:03,000.")
    return assemble(_drafts(cues), find_headings=False)


def _cues(text: str) -> Iterator[_Cue]:
    timings = list(_TIMING.finditer(text))
    previous_lines: list[str] = []
    previous_end = 0.0
    for timing, following in zip(timings, [*timings[1:], None], strict=False):
        body = _NOT_SPEECH.sub("", text[timing.end() : following.start() if following else len(text)])
        lines = body.removesuffix("\n").split("\n")
        if following and (lines[-1].strip().isdecimal() or (len(lines) > 1 and not lines[-2])):
            lines.pop()  # the next cue's number or name
        lines = [clean for line in lines if (clean := one_line(unescape(_STYLING.sub("", line))))]
        voice = _VOICE.search(body)
        start = _seconds(*timing.groups()[:4])
        end = _seconds(*timing.groups()[4:])
        # Automatic captions roll: each cue shows the last line of the one before again.
        # But a line that comes again alone, after a pause, was spoken twice.
        may_roll = len(lines) > 1 or start - previous_end < _PAUSE / 2
        new_lines = lines[1:] if may_roll and lines[:1] == previous_lines[-1:] else lines
        yield _Cue(start, end, new_lines, voice[1] if voice else "")
        previous_lines = lines
        previous_end = end


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return round(3600 * int(hours or 0) + 60 * int(minutes) + float(f"{seconds}.{fraction or 0}"), 3)


def _drafts(cues: Sequence[_Cue]) -> Iterator[Draft]:
    """Without punctuation, a cue of Chinese stands for a sentence, and so do a few cues of English."""
    spoken = [cue for cue in cues if cue.lines]
    is_punctuated = sum(is_finished(cue.lines[-1]) for cue in spoken) > len(spoken) / 10
    is_bilingual = sum(_translation(cue) is not None for cue in spoken) > len(spoken) / 2
    previous = None
    previous_text = ""
    length = 0
    captions: list[Draft] = []  # sounds and translations wait until the sentence is over
    for cue in spoken:
        translation = _translation(cue) if is_bilingual else None
        for text, is_turn in _turns(cue.lines[:translation]):
            if _SOUND.fullmatch(text):
                captions.append(Draft("caption", text, time=cue.start))
                continue
            continues = previous is not None and not is_turn and cue.voice == previous.voice
            if previous and continues:
                pause = cue.start - previous.end
                if is_punctuated:
                    continues = not is_finished(previous_text) or (pause < _PAUSE and not captions)
                else:
                    has_room = length < _LONGEST_UNPUNCTUATED and not _HAN.search(previous_text + text)
                    continues = has_room and pause < _PAUSE / 2
            if not continues:
                yield from captions
                captions.clear()
                length = 0
            yield Draft("paragraph", text, time=cue.start, continues=continues)
            previous = cue
            previous_text = text
            length += len(text)
        if translation:
            captions.append(Draft("caption", " ".join(cue.lines[translation:]), time=cue.start))
    yield from captions


def _translation(cue: _Cue) -> int | None:
    """The line at which a cue changes between Chinese and another language."""
    scripts = [bool(_HAN.search(line)) for line in cue.lines]
    return scripts.index(not scripts[0]) if len(set(scripts)) > 1 else None


def _turns(lines: Sequence[str]) -> list[tuple[str, bool]]:
    """What each speaker says in a cue, and whether a dash marks it as a new speaker's."""
    turns: list[tuple[list[str], bool]] = []
    for line in lines:
        dash = _TURN.match(line)
        if dash or not turns:
            turns.append(([], bool(dash)))
        turns[-1][0].append(line[dash.end() if dash else 0 :])
    return [(one_line("\n".join(said)), is_turn) for said, is_turn in turns]
