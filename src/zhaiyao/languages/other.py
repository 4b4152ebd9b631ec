"""Any language that has no file of its own."""

from zhaiyao.languages import en
from zhaiyao.languages.language import Language

LANGUAGE = Language("other", stemmer=en.LANGUAGE.stemmer, abbreviations=en.LANGUAGE.abbreviations)
