"""Labelled furniture from articles that have no labels: a source's own fixed credits, and made-up ones."""

import random
import re
import string
import tomllib
from collections.abc import Iterable
from pathlib import Path

from zhaiyao.training.news.articles import Article

PATTERNS = tomllib.loads(Path(__file__).with_name("furniture.toml").read_text("utf-8"))

# The datelines and credits that the sources themselves always have.
_CREDITS = re.compile(
    r"（中央社[^）]{2,40}）|（[^（）]*(?:編輯|譯者|核稿)：[^（）]*）\d*|1[01]\d{5}$|[（(]完[）)]|^（[^（）]{2,8}讯）"
    r"|^新华社[^，。]{0,14}?日专?电\s*(?:（[^）]*）)?|^路透[^，。]{2,24}日 - "
    r"|（[^（）]{0,6}(?:新闻|央视|[报社网]|澎湃)）$"
    r"|^[^.()]{0,40}\((?:CNN|HLN|WIRED|The Hollywood Reporter)\)(?: ?--)?|CNN's [^.]* contributed to this \w+\."
)
_CLAUSE = re.compile(r"(?<=[，。])[一-鿿]{6,20}(?=。)|(?<=\. )[A-Z][\w ]{20,70}(?=[.,])")
_SENTENCE_END = re.compile(r"(?<=。)(?![”」）])|(?<=\n)")
_ENGLISH_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ [A-Z][a-z]+")
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶"
    "程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏"
)
_GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉晓文婷雪琳晨宇浩然欣怡佳思"
    "雨子涵俊志建国海波宁小安嘉雅慧诗梦瑶凯"
)
_MONTHS = "Jan Feb March April May June July Aug Sept Oct Nov Dec".split()

Part = tuple[str, str]  # a text, and "body", "furniture" or "headline"


def own_credits(text: str) -> list[Part]:
    parts = []
    position = 0
    for credit in _CREDITS.finditer(text):
        parts += [(text[position : credit.start()], "body"), (credit[0], "furniture")]
        position = credit.end()
    return [*parts, (text[position:], "body")]


def joined(parts: Iterable[Part], weight: float) -> Article:
    text = ""
    spans: dict[str, list[tuple[int, int]]] = {"body": [], "furniture": [], "headline": []}
    for part, label in parts:
        spans[label].append((len(text), len(text) + len(part)))
        text += part
    return Article(text, spans["furniture"], spans["headline"], weight=weight)


class Splicer:
    """Dresses one article as a news site and its scraper might."""

    def __init__(self, text: str, language: str, rng: random.Random) -> None:
        self.text = text
        self.language = language
        self.rng = rng

    def dressed(self, headline: str | None) -> list[Part]:
        chance = self.rng.random
        parts = own_credits(self.text)
        has_dateline = len(parts) > 1 and not parts[0][0]
        parts = [spliced for part in parts for spliced in self._with_insertions(part)]
        if not has_dateline and chance() < 0.45:
            parts.insert(0, self._made_up("openings"))
        if chance() < 0.06:
            parts.insert(0, self._made_up("captions"))
        if headline and chance() < 0.45:
            parts[:0] = self._headed(headline)
        while chance() < 0.4:
            parts += [(self.rng.choice("\n "), "body"), self._made_up("closings")]
        if self.language == "zh" and chance() < 0.6:
            # The scraper lost the line breaks, and perhaps the spaces.
            blank = r"\s*\n\s*" if chance() < 0.75 else r"\s+"
            parts = [(re.sub(blank, "", text), label) for text, label in parts]
        return parts

    def _headed(self, headline: str) -> list[Part]:
        if self.language == "zh" and self.rng.random() < 0.3:
            return [("原标题：", "furniture"), (headline + "\n", "headline")]
        if self.language == "zh" and self.rng.random() < 0.08:
            return [(f"【{headline}】", "headline")]
        return [(headline + "\n", "headline")]

    def _with_insertions(self, part: Part) -> list[Part]:
        text, label = part
        if label != "body" or self.rng.random() > 0.2:
            return [part]
        if self.rng.random() < 0.15:
            places = [match.end() for match in re.finditer(r"股份|集团|银行|科技|Inc |Corp |company ", text)]
            inserted = self._made_up("insets")
        else:
            places = [match.end() for match in _SENTENCE_END.finditer(text)]
            inserted = self._made_up("captions")
        if not places:
            return [part]
        place = self.rng.choice(places)
        return [(text[:place], "body"), inserted, (text[place:], "body")]

    def _made_up(self, kind: str) -> Part:
        return self._filled(self.rng.choice(PATTERNS[self.language][kind])), "furniture"

    def _filled(self, pattern: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: self._value(slot[1]), pattern)

    def _value(self, slot: str) -> str:
        choice = self.rng.choice
        between = self.rng.randint
        chinese = self.language == "zh"
        match slot:
            case "name" if chinese:
                return choice(_SURNAMES) + "".join(self.rng.choices(_GIVEN, k=between(1, 2)))
            case "name":
                return choice(_ENGLISH_NAME.findall(self.text) or ["Ann Lee"])
            case "CITY":
                return self._value("city").upper()
            case "date":
                return (
                    f"{between(1, 12)}月{between(1, 28)}日"
                    if chinese
                    else f"{choice(_MONTHS)} {between(1, 28)}"
                )
            case "stamp":
                return choice(["20{}-{:02}-{:02}", "20{}年{}月{}日"]).format(
                    between(10, 25), between(1, 12), between(1, 28)
                )
            case "clock":
                return ":".join(f"{between(0, 23):02}" for _ in range(between(2, 3)))
            case "number":
                return str(between(1, 28))
            case "phone":
                return choice(["0{}-{}", "1{}{}", "400{}{}"]).format(between(10, 99), between(10**6, 10**8))
            case "price":
                return f"{between(100, 9999) / 100}, {between(-99, 99) / 100}, {between(-500, 500) / 100}%"
            case "ticker":
                return "".join(self.rng.choices(string.ascii_uppercase, k=between(2, 4)))
            case "clause":
                return choice(_CLAUSE.findall(self.text) or ["活动现场" if chinese else "The scene"])
        return self._filled(choice(PATTERNS[self.language][slot].split())).replace("_", " ")
