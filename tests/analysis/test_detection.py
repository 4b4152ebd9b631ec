import pytest
from support import EN, ZH

import zhaiyao


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ZH, "zh"),
        (EN, "en"),
        ("这款 iPhone Pro Max 手机的 App Store 更新了。", "zh"),
        ("The word 摘要 means a summary of the text.", "en"),
        ("Мост открыли сегодня утром. Мост длинный.", "ru"),
        ("Le pont a ouvert ce matin dans la ville. " * 5, "fr"),
    ],
)
def test_language(text, language):
    summary = zhaiyao.summarize(text)
    assert summary.language == language
    assert summary.text
    assert zhaiyao.summarize(text, language="en").language == "en"
