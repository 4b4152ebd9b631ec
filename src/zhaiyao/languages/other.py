"""Any language that is not known, or whose libraries are not installed."""

from zhaiyao.languages import en
from zhaiyao.languages.language import Language

LANGUAGE = Language("other", stemmer=en.LANGUAGE.stemmer, abbreviations=en.LANGUAGE.abbreviations)
