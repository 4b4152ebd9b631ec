"""Whether a text is a talk or a meeting, by how it opens. Most are not, and that is quick to see."""

import re

_SPEAKER = r"[^\s:：。，,][^\n:：。，]{0,29}[:：]"
_SPEAKERS = re.compile(f"^{_SPEAKER}", re.MULTILINE)
_FIRST_TURN = re.compile(rf"\s*+(?:.{{0,80}}+\n++){{0,3}}?{_SPEAKER}")  # after a title, a date and a place
_GREETING = re.compile(
    rf"\s*+(?:{_SPEAKER} ?)?(?:Thank you|Thanks,|Good (?:morning|afternoon|evening|day)[,.]|Hello|Hi,"
    r"|Ladies and gentlemen|大家好|各位(?:代表|领导|来宾|同事|同学|朋友|股东)|尊敬的|同志们|女士们)"
)
_WARNING = "forward-looking"  # a company's call starts with this, where its press release ends with it
_CHINESE_FILLERS = "然后 就是 这个 那个 其实 我觉得 对吧 的话 咱们 嗯 呃 啊 呢".split()
_ENGLISH_FILLERS = (" um", " uh", "eah", "ou know", "I mean", "I think", "kind of", "sort of")
_FEWEST_FILLERS = 14  # in the opening; news that quotes speech has fewer
_OPENING = 1000  # characters
_SHORTEST_SPEECH = 1000  # characters
_FEWEST_PRONOUNS = 3
_FEWEST_TURNS = 8
_TURNS_EACH = 3  # on average; the labels of a form do not recur


def is_talk(text: str) -> bool:
    if len(text) > _SHORTEST_SPEECH and _GREETING.match(text):
        return True
    if len(text) > 3 * _OPENING and _WARNING in text[: 2 * _OPENING]:
        return True
    return _is_spoken(text[:_OPENING]) or ("\n" in text and _has_turns(text))


def _is_spoken(opening: str) -> bool:
    """As a recogniser writes speech down, with no names. Counting "I" first spares most texts the search."""
    if "我" in opening and opening.count("我") >= _FEWEST_PRONOUNS:
        # One character is far quicker to find than a word is to count.
        possible = [word for word in _CHINESE_FILLERS if word[0] in opening and word[-1] in opening]
        return sum(map(opening.count, possible)) >= _FEWEST_FILLERS
    is_personal = "I" in opening and opening.count("I ") >= _FEWEST_PRONOUNS
    return is_personal and sum(map(opening.count, _ENGLISH_FILLERS)) >= _FEWEST_FILLERS / 2


def _has_turns(text: str) -> bool:
    if not _FIRST_TURN.match(text):
        return False
    turns = _SPEAKERS.findall(text)
    return len(turns) >= max(_FEWEST_TURNS, _TURNS_EACH * len(set(turns)))
