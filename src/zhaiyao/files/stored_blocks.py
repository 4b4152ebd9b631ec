"""Blocks that come back as JSON, in a prepared file or a request, and so may have been changed."""

from zhaiyao.blocks import Block
from zhaiyao.errors import ZhaiyaoError

_LARGEST_NUMBER = 10**9  # for a page or a time
_DEEPEST_LEVEL = 100


def check_blocks(blocks: list[Block], length: int) -> None:
    """Kernels trust these numbers, and check no bounds."""
    previous_end = 0
    for number, block in enumerate(blocks):
        if not previous_end <= block.start < block.end <= length:
            raise ZhaiyaoError(f"Block {number} must be a stretch of the text, after the block before it.")
        numbers = (block.page or 0, block.time or 0)
        if not (0 <= block.level <= _DEEPEST_LEVEL and all(0 <= n <= _LARGEST_NUMBER for n in numbers)):
            raise ZhaiyaoError(f"Block {number} has a level, a page or a time that is out of range.")
        previous_end = block.end
