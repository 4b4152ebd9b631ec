import zhaiyao


def test_user_words_and_stop_words():
    text = "青屿跨海大桥用上了5G网络。青屿跨海大桥的5G网络由C++程序管理。轮渡停了，轮渡不再开。"
    found = [k.text for k in zhaiyao.keywords(text, user_words=["青屿跨海大桥", "5g网络", "C++"])]
    assert {"青屿跨海大桥", "5G网络", "C++", "轮渡"} <= set(found)
    default = [
        k.text for k in zhaiyao.keywords(text, method="wsrank", stopwords=zhaiyao.STOPWORDS | {"輪渡"})
    ]
    assert "青屿跨海大桥" not in default
    assert "轮渡" not in default


def test_keywords_merge_inflections_and_show_the_sources_spelling():
    found = zhaiyao.keywords("Barriers rise. The barrier closed. A barrier protects the town in 2019.")
    assert (found[0].text, found[0].score) == ("Barriers", 1.0)
    assert not {"barrier", "The", "2019"} & {keyword.text for keyword in found}
