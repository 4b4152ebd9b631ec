"""Whether a string holds HTML, or only speaks of it, as in "Never put a <script> tag in a comment"."""

import re
from collections import defaultdict
from html import escape, unescape
from html.entities import html5

from zhaiyao.markup.html import BLOCKS, HIDDEN
from zhaiyao.unicode import HAN_RANGES

_VOID = frozenset("br hr img input link meta source wbr".split())
_INLINE = frozenset(
    """a abbr b big cite code del em font i ins kbd label mark o:p ruby s small span strike strong sub sup
    time u""".split()
)
# The parser takes all that follows one of these as its content, until it is closed.
_RAW_CONTENT = HIDDEN | {"textarea", "xmp", "plaintext", "noembed", "noframes", "!--"}
_KNOWN = BLOCKS | _VOID | _INLINE | _RAW_CONTENT | {"tbody", "thead", "option"}

_TOKEN = re.compile(
    r"(?P<code>```[^`]*+(?:``?[^`]++)*+```|`[^`\n]++`)"
    r"|<(?P<closes>/?)(?P<name>!--|[A-Za-z][A-Za-z0-9:-]{0,40}+)"
    r"(?P<rest>(?<=--)|\s*/?>|(?P<attributes>(?:\s+[\w:-]{1,40}){1,4}\s?=)[^<>]*+>?|\s[a-z -]{1,40}>)?"
    r"|(?P<comment_end>-->)"
)
_WORD_BEFORE = re.compile(rf"(?:[A-Za-z,:] [\"'(]?|[{HAN_RANGES}，、：“] ?)$")
_WORD_AFTER = re.compile(
    r"[\"')]?(?: [a-z]|[,.;](?:\s|$))|”? ?(?:标签|標籤|元素|标记|注释|换行|[和与或来，。、])"
)
_NAMED = re.compile(r" ?(?:tags?\b|elements?\b|标签|標籤|元素)")
_SOURCE_CODE = re.compile(r"[{=]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,32}));")

Token = re.Match[str]


def as_html(text: str) -> tuple[str, bool]:
    """The text with each < escaped that opens no real tag, and whether it plainly is HTML."""
    tokens = list(_TOKEN.finditer(text))
    partners = _pair(tokens)
    parts: list[str] = []
    done = 0
    is_html = False
    hidden_until = 0
    for token in tokens:
        if token.start() < hidden_until or token["comment_end"]:
            continue
        partner = partners.get(token.start())
        if token["code"] or not _is_tag(token, partner):
            parts += text[done : token.start()], _escaped(token)
            done = token.end()
            continue
        is_html = is_html or _is_plainly_html(token, partner)
        if partner and not token["closes"] and _name(token) in _RAW_CONTENT:
            hidden_until = partner.end()
    return "".join([*parts, text[done:]]), is_html


def decode_entities(text: str) -> str:
    """The caller's own string, unless it holds a real entity."""
    decoded = _ENTITY.sub(_decode_entity, text)
    return text if decoded == text else decoded


def _decode_entity(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1] is None or f"{entity[1]};" in html5 else entity[0]


def _name(token: Token) -> str:
    return "!--" if token["comment_end"] else (token["name"] or "").lower()


def _escaped(token: Token) -> str:
    # Two stray backticks in real HTML can have tags between them that end a paragraph.
    is_stray = token["code"] and token[0].count("`") == 2 and re.search(r"</(p|div|li)>\s*<\1", token[0])
    return token[0] if is_stray else escape(unescape(token[0]), quote=False)


def _pair(tokens: list[Token]) -> dict[int, Token]:
    """For the start of each opening or closing tag that has one, its partner."""
    partners = {}
    unclosed = defaultdict[str, list[Token]](list)
    for token in tokens:
        if token["rest"] is None and not token["comment_end"]:
            continue
        waiting = unclosed[_name(token)]
        if not (token["closes"] or token["comment_end"]):
            waiting.append(token)
        elif waiting:
            opening = waiting.pop()
            partners[opening.start()] = token
            partners[token.start()] = opening
    return partners


def _is_tag(token: Token, partner: Token | None) -> bool:
    """Whether it is a real tag and not text, supposing that the string is HTML."""
    name = _name(token)
    if token["rest"] is None:
        return False
    if name in _RAW_CONTENT:
        opening = partner if partner and token["closes"] else token
        if partner:
            return not _is_mentioned(opening, opening)
        follows_tag = token.string[max(0, token.start() - 9) : token.start()].rstrip().endswith(">")
        return follows_tag and bool(_SOURCE_CODE.search(token.string, token.end(), token.end() + 40))
    if partner:
        return True
    if _is_mentioned(token, token) and (name != "br" or _NAMED.match(token.string, token.end())):
        return False
    is_bare = token["rest"].strip(" \t\n/") == ">"
    return bool(token["attributes"]) or (name in _KNOWN and (is_bare or len(name) > 1))


def _is_plainly_html(token: Token, partner: Token | None) -> bool:
    name = _name(token)
    if _is_mentioned(token, token) and name not in _INLINE:
        return False
    if not partner:
        is_break = name in ("br", "p") or (token["closes"] and name in BLOCKS)
        return bool(is_break or (token["attributes"] and name in _KNOWN))
    if token["closes"] or not (name in _KNOWN or token["attributes"]):
        return False
    return not _is_mentioned(token, token if name in _INLINE else partner)


def _is_mentioned(first: Token, last: Token) -> bool:
    """Whether the stretch from one tag to the other stands in a sentence as a word would."""
    text = first.string
    start = first.start()
    if _WORD_BEFORE.search(text, max(0, start - 3), start):
        return bool(_WORD_AFTER.match(text, last.end()))
    return not first["closes"] and text[start - 1 : start] != ">" and _names_itself(first)


def _names_itself(token: Token) -> bool:
    """As in "<script> tags are banned". <p>元素周期表… is a paragraph, and <b>tags</b> a word in bold."""
    return _name(token) not in _INLINE | {"p"} and bool(_NAMED.match(token.string, token.end()))
