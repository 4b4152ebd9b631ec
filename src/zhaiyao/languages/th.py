"""Thai. ICU's dictionary cuts its words, which do not inflect.

A sentence ends at a space, but so do clauses, and names and numbers have spaces around them. So a space is taken
for an end only before a word that opens sentences, or between two long stretches of Thai, the second of which
opens with no linking word.
"""

import re
from collections.abc import Iterator

from zhaiyao.languages.language import WordStart
from zhaiyao.languages.libraries import from_libraries

_SHORTEST_SENTENCE = 60  # characters
_LINKS = """และ หรือ ซึ่ง ที่ โดย เพื่อ ว่า คือ ได้ เป็น ของ กับ จาก ก็ จึง จะ เช่น รวม เพราะ เนื่องจาก ทำให้ ถูก มี แล้ว
    ด้วย จน พร้อม ยัง กล่าว"""
_OPENERS = "ดังนั้น นอกจากนี้ อย่างไรก็ตาม อย่างไรก็ดี ยิ่งไปกว่านั้น ทั้งนี้ หลังจากนั้น ต่อมา ในขณะเดียวกัน"
_UNFINISHED = "ว่า คือ เช่น ได้แก่ และ แต่ โดย ของ เป็น กับ จาก ใน ๆ"  # no sentence ends with one
_THAI = "[\u0e01-\u0e4e]"
_CAN_END = "(?<! )" + "".join(f"(?<!{word})" for word in _UNFINISHED.split())
_BETWEEN_STRETCHES = (
    rf"(?:(?<={_THAI}{{12}})|(?<=\d{{4}})|(?<=[)”])) +(?!{'|'.join(_LINKS.split())})(?={_THAI}{{12}}|ในปี|เมื่อ)"
)
_BEFORE_OPENER = f" +(?={'|'.join(_OPENERS.split())})"
_BREAK = re.compile(f"(?= ){_CAN_END}(?:{_BETWEEN_STRETCHES}|{_BEFORE_OPENER})")


def _find_breaks(text: str) -> Iterator[int]:
    start = 0
    for space in _BREAK.finditer(text):
        start = max(start, text.rfind("\n", max(0, space.start() - _SHORTEST_SENTENCE), space.start()))
        is_wide = len(space[0]) > 1  # careful typists end a sentence with two spaces
        if is_wide or space.start() - start >= _SHORTEST_SENTENCE:
            yield space.start()
            start = space.end()


def _cut_words(text: str) -> Iterator[WordStart]:
    from icu4py.breakers import WordBreaker

    offset = 0
    for word in WordBreaker(text, "th"):  # ICU's own offsets count UTF-16 units
        yield WordStart(offset)
        offset += len(word)


LANGUAGE = from_libraries(
    "th", is_spaced=False, cut_words=_cut_words, has_full_stop=False, find_breaks=_find_breaks
)
