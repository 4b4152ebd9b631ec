import json

import numpy as np
import pytest

import zhaiyao
from zhaiyao import Block, Document
from zhaiyao.blocks import DEEPEST_LEVEL
from zhaiyao.markup.drafts import Draft, assemble

TEXT = "Fares\nThey rise in May."


@pytest.mark.parametrize(
    ("blocks", "message"),
    [
        ([Block("paragraph", 0, 24)], r"Block 0 is 0:24, .* text \(0:23\)"),
        ([Block("paragraph", -1, 5)], "not a stretch"),
        ([Block("paragraph", 5, 5)], "not a stretch"),
        ([Block("paragraph", 6, 23), Block("heading", 0, 5)], "Block 1 starts at 0"),
        ([Block("heading", 0, 7), Block("paragraph", 6, 23)], "overlap"),
        ([Block("heading", 0, 5, level=-1)], "out of range"),
        ([Block("paragraph", 0, 5, time=float("nan"))], "out of range"),
        ([Block("paragraph", 0, 10**30)], "list of Block"),
        ([Block("title", 0, 5)], "'title'"),
        ([Block("paragraph", 0, 5.0)], "Expected `int`"),
        ([("paragraph", 0, 5)], "list of Block"),
        ([object()], "got object"),
        (Block("paragraph", 0, 5), "list of Block"),
    ],
)
def test_blocks_that_do_not_fit_their_text_are_refused(blocks, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        Document(TEXT, blocks=blocks)


def test_a_block_may_have_numpy_s_numbers():
    block = Block("paragraph", np.int64(6), np.int32(23), page=np.int64(2), time=np.float32(1.5))
    summary = zhaiyao.summarize(Document(TEXT, blocks=[block]), query="May")
    assert '"page": 2, "time": 1.5' in json.dumps(summary.to_dict())


def test_a_file_is_not_refused_for_the_depth_of_its_headings():
    document = assemble([Draft("heading", "Fares", level=500), Draft("paragraph", "They rise in May.")])
    assert document.blocks[0].level == DEEPEST_LEVEL
