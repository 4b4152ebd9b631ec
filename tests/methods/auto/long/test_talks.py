import pytest
from support import EN, ZH

from zhaiyao.methods.auto.long.talks import is_talk

TURNS = "Ann: We start at nine.\nBo: The pump is late.\n" * 4
SPOKEN = "嗯，其实我觉得这个仓库呢，就是离港口近一点好。然后我们的话，那个预算我也看了，对吧。" * 2


@pytest.mark.parametrize(
    "text",
    [
        SPOKEN,
        TURNS,
        f"Weekly meeting\n\n3 May\n\n{TURNS}",
        f"Good morning, all. {EN}",
        f"各位代表：\n{ZH * 2}",
    ],
    ids=range(5),
)
def test_talks(text):
    assert is_talk(text)


@pytest.mark.parametrize(
    "text",
    [EN, ZH, f"原标题：新桥通车\n{ZH}", EN + TURNS, "".join(f"Field {n}: a value\n" for n in range(20))],
    ids=["en", "zh", "a label", "an interview after its lead", "a form"],
)
def test_other_texts(text):
    assert not is_talk(text)
