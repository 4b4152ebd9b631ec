import io

import docx
import pptx
import pytest
from docx.opc.packuri import PackURI as WordPartName
from docx.opc.part import Part as WordPart
from lxml import etree
from pptx.opc.package import Part as SlidePart
from pptx.opc.packuri import PackURI as SlidePartName
from reading import read_saved, shown

DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMES = f'xmlns:d="{DRAWING}/diagram" xmlns:a="{DRAWING}/main" xmlns:r="{LINKS}"'
DATA_TYPE = "application/vnd.openxmlformats-officedocument.drawingml.diagramData+xml"
POINTS = {
    "loose": "Nothing leads here.",
    "second": "Build",
    "detail": "The seabed is surveyed in spring.",
    "arrow": "then",
    "empty": "",
    "first": "Plan",
}
CONNECTIONS = [
    'srcId="root" destId="second" srcOrd="10"',
    'srcId="root" destId="first" srcOrd="2" sibTransId="arrow"',
    'srcId="first" destId="detail" srcOrd="0" parTransId="empty"',
    'srcId="detail" destId="first" srcOrd="0"',  # a loop
    'srcId="first" destId="loose" srcOrd="0" type="presOf"',
]
OUTLINE = [
    ("caption", "Plan"),
    ("item", "The seabed is surveyed in spring."),
    ("caption", "then"),
    ("caption", "Build"),
    ("item", "Nothing leads here."),
]


def data():
    points = "".join(
        f'<d:pt modelId="{name}"><d:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></d:t></d:pt>'
        for name, text in POINTS.items()
    )
    connections = "".join(f"<d:cxn {connection}/>" for connection in CONNECTIONS)
    lists = f'<d:ptLst>{points}<d:pt modelId="root" type="doc"/></d:ptLst><d:cxnLst>{connections}</d:cxnLst>'
    return f"<d:dataModel {NAMES}>{lists}</d:dataModel>".encode()


def graphic(link):
    return f'<a:graphic {NAMES}><a:graphicData><d:relIds r:dm="{link}"/></a:graphicData></a:graphic>'


def test_a_slide_s_diagram_is_read_as_its_outline(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Steps"
    part = SlidePart(SlidePartName("/ppt/diagrams/data1.xml"), DATA_TYPE, deck.part.package, data())
    frame = slide.shapes.add_table(1, 1, 0, 0, 9, 9).element
    link = slide.part.relate_to(part, f"{LINKS}/diagramData")
    frame.replace(frame.find("{*}graphic"), etree.fromstring(graphic(link)))
    deck.save(saved := io.BytesIO())
    document = read_saved(tmp_path, "a.pptx", saved.getvalue())
    assert shown(document) == [("h1", "Steps"), *OUTLINE]
    assert {block.page for block in document.blocks} == {1}


@pytest.mark.parametrize("state", ["shown", "hidden", "missing"])
def test_word_s_diagram_is_read_where_it_stands(tmp_path, state):
    file = docx.Document()
    part = WordPart(WordPartName("/word/diagrams/data1.xml"), DATA_TYPE, data(), file.part.package)
    link = "none" if state == "missing" else file.part.relate_to(part, f"{LINKS}/diagramData")
    run = file.add_paragraph("The work has two steps.").add_run()
    run.font.hidden = state == "hidden"
    run.element.add_drawing(etree.fromstring(graphic(link)))
    file.add_paragraph("It ends in May.")
    file.save(saved := io.BytesIO())
    assert shown(read_saved(tmp_path, "a.docx", saved.getvalue())) == [
        ("paragraph", "The work has two steps."),
        *(OUTLINE if state == "shown" else ()),
        ("paragraph", "It ends in May."),
    ]
