"""Line breaks that do not end a paragraph."""

from collections.abc import Iterator

from zhaiyao.plaintext.lines import run_on_breaks
from zhaiyao.plaintext.structure import find_structure


def hard_wraps(text: str) -> Iterator[tuple[int, int]]:
    """The span of the white space at each hard wrap. None is at the edge of a block, or in a row or code."""
    breaks = list(run_on_breaks(text))
    if not breaks:
        return
    blocks = iter(find_structure(text))
    block = next(blocks, None)
    for start, end in breaks:
        while block and block.end < start:
            block = next(blocks, None)
        is_outside = block is None or end < block.start
        is_inside = block and block.kind not in ("row", "code") and block.start < start and end < block.end
        if is_outside or is_inside:
            yield start, end
