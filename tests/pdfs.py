"""Small PDFs, written by hand. None has its fonts embedded."""

_FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "mono": "Courier"}
_CHINESE = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[-25 -254 1000 880]>>>>]>>"
)


def text(words, x, y, size=10, font="plain"):
    if not words.isascii():
        return f"BT /zh {size} Tf {x} {y} Td <{words.encode('utf-16-be').hex()}> Tj ET\n"
    return f"BT /{font} {size} Tf {x} {y} Td <{words.encode().hex()}> Tj ET\n"


def lines(words, x, y, size=10, font="plain"):
    """Lines from the top down."""
    return "".join(text(line, x, y - 1.4 * size * n, size, font) for n, line in enumerate(words))


def ruled(rows, x, y, width=130, height=30):
    """A table with a rule around each cell. A cell may have two lines."""
    drawn = ""
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            drawn += f"{x + c * width} {y - (r + 1) * height} {width} {height} re S\n"
            drawn += lines(cell.split("\n"), x + c * width + 4, y - r * height - 12, 9) if cell else ""
    return drawn


def pdf_of(pages, bookmarks=(), rotate=0):
    """Each page is what the functions above give. A bookmark is a title and the page's number."""
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in _FONTS.items())
    kids = " ".join(f"{6 + 2 * n} 0 R" for n in range(len(pages)))
    first = 5 + 2 * len(pages)
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<</Font<<{fonts}/zh {_CHINESE}>>>>",
        f"<</First {first} 0 R>>" if bookmarks else "<<>>",
    ]
    for drawn in pages:
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Rotate {rotate}"
            f"/Contents {len(objects)} 0 R/Resources 3 0 R>>"
        )
    for n, (title, page) in enumerate(bookmarks, 1):
        following = f"/Next {first + n} 0 R" if n < len(bookmarks) else ""
        objects.append(f"<</Title({title})/Dest[{4 + 2 * page} 0 R/Fit]{following}>>")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF"
