"""Every text here is made up."""

import pytest

from zhaiyao.analysis.credits import lost_break

HEADLINE = "原标题：青屿跨海大桥提前两个月通车"


@pytest.mark.parametrize("opening", ["9月28日上午，青屿", "近日，青屿", "今天（9月28日），青屿"])
def test_an_article_starts_at_a_date_that_is_set_off(opening):
    assert lost_break(f"{HEADLINE}{opening}跨海大桥正式通车。") == len(HEADLINE)


@pytest.mark.parametrize("date", ["9月28日", "近日", "日前"])
def test_a_date_does_not_part_a_subject_from_its_verb(date):
    assert lost_break(f"{HEADLINE}澜州市交通局{date}宣布，大桥正式通车。") == 0
