from zhaiyao.files.wordlists import read_words


def test_jiebas_columns_are_dropped_after_any_han_character(tmp_path):
    (tmp_path / "words.txt").write_text("跨海大桥 3 n\n轮渡 n\n陈𠮷 5\n\nNew York\nWindows 11\n", "utf-8")
    assert read_words(tmp_path / "words.txt") == ["跨海大桥", "轮渡", "陈𠮷", "New York", "Windows 11"]
