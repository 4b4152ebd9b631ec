"""Files that are one document."""

from zhaiyao.files.documents import formats

READERS = {
    **dict.fromkeys([".md", ".markdown"], formats.markdown),
    **dict.fromkeys([".html", ".htm", ".shtml"], formats.web_page),
    ".pdf": formats.pdf,
    ".docx": formats.docx,
    ".story": formats.story,
    ".txt": formats.plain,
}
