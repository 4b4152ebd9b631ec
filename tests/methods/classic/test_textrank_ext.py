import os
from pathlib import Path

import pytest
from support import scores

import zhaiyao

WORDNET = Path("/usr/share/wordnet")


def test_a_thesaurus_brings_synonyms_of_the_title_nearer(tmp_path):
    (tmp_path / "cilin.txt").write_text("Bo22A01= 轮渡 渡船\nBo22A02= 渡船 摆渡\nBo22A03# 轮渡 海鲜\n", "gbk")
    text = "海鲜运不出去。轮渡今天停航。渡船明天恢复。摆渡仍然暂停。"
    options = {"method": "textrank-ext:position_weight=0:title_weight=1", "title": "轮渡"}
    plain, helped = (
        scores(zhaiyao.summarize(text, thesaurus=path, **options)) for path in (None, tmp_path / "cilin.txt")
    )
    assert plain == [0, 1, 0, 0]
    assert helped[0] == 0
    assert helped[1] > helped[2] > helped[3] > 0


@pytest.mark.slow
@pytest.mark.skipif(not (WORDNET.is_dir() or os.environ.get("CI")), reason="wordnet-base is not installed")
def test_wordnet():
    options = {
        "method": "textrank-ext:position_weight=0:title_weight=1",
        "title": "Cars",
        "thesaurus": WORDNET,
    }
    assert (
        "automobile" in zhaiyao.summarize("The onions ripened. The automobiles stalled.", 1, **options).text
    )
