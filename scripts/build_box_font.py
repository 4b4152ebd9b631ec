"""Builds data/boxes.ttf, a font in which every character is a square. Needs fontTools.

files/documents/pdf/fonts.py says what it is for.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

OUTPUT = Path(__file__).parents[1] / "src/zhaiyao/data/boxes.ttf"
MANY_TO_ONE = 13  # the format of a character map that gives a whole range one glyph


def main() -> None:
    pen = TTGlyphPen(None)
    pen.moveTo((50, -50))
    for corner in (50, 800), (950, 800), (950, -50):
        pen.lineTo(corner)
    pen.closePath()
    box = pen.glyph()
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder([".notdef", "box"])
    builder.setupGlyf({".notdef": box, "box": box})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "box"], (1000, 50)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    characters = CmapSubtable.newSubtable(MANY_TO_ONE)
    characters.platformID = 3  # with encoding 10, all of Unicode
    characters.platEncID = 10
    characters.language = 0
    characters.cmap = dict.fromkeys(range(0x21, 0x32400), "box")
    table = builder.font["cmap"] = newTable("cmap")
    table.tableVersion = 0
    table.tables = [characters]
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupPost()
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.save(OUTPUT)


if __name__ == "__main__":
    main()
