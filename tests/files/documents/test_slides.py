import io

import pptx
from pptx.util import Cm
from reading import read_saved, shown


def test_slides_are_pages_under_their_titles(tmp_path):
    deck = pptx.Presentation()
    for title, point in [
        ("Tides", "Gates close at three metres"),
        ("Draft", "Unseen"),
        ("Tides", "They open at dawn"),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = point
    deck.slides[1].element.set("show", "0")
    deck.slides[0].notes_slide.notes_text_frame.text = "Say that it was tested."
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    table = shapes.add_table(2, 2, 0, Cm(12), Cm(9), Cm(2)).table
    for n, words in enumerate(["线路", "票价", "松岭线", "12"]):
        table.cell(*divmod(n, 2)).text = words
    shapes.add_group_shape().shapes.add_textbox(0, Cm(6), Cm(9), Cm(2)).text = "票价不变，\n班次增加。"
    shapes.add_textbox(0, 0, Cm(9), Cm(2)).text = "轮渡"
    deck.save(saved := io.BytesIO())
    document = read_saved(tmp_path, "a.pptx", saved.getvalue())
    assert document.title == "Tides"
    assert [(block.page, *seen) for block, seen in zip(document.blocks, shown(document), strict=True)] == [
        (1, "h1", "Tides"),
        (1, "item", "Gates close at three metres"),
        (1, "paragraph", "Say that it was tested."),
        (3, "furniture", "Tides"),
        (3, "item", "They open at dawn"),
        (4, "h1", "轮渡"),
        (4, "paragraph", "票价不变，班次增加。"),
        (4, "header", "线路\t票价"),
        (4, "row", "松岭线\t12"),
    ]
