import asyncio

import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from support import EN, ZH

import zhaiyao
from zhaiyao.integrations.langchain import ZhaiyaoCompressor

QUERY = "公交票价多少"


@pytest.fixture
def documents():
    return [
        Document(EN, id="en", metadata={"title": 7}),
        Document(ZH, id="zh", metadata={"title": "大桥", "page": 3}),
    ]


def test_it_keeps_the_answer_with_its_id_and_metadata(documents):
    compressor = ZhaiyaoCompressor(max_chars=80)
    assert isinstance(compressor, BaseDocumentCompressor)
    (kept,) = compressor.compress_documents(documents, QUERY)
    (passage,) = zhaiyao.compress([EN, ZH], QUERY, titles=[None, "大桥"], max_chars=80).passages
    assert (kept.id, kept.page_content) == ("zh", passage.text)
    assert "票价3元" in kept.page_content
    spans = kept.metadata.pop("zhaiyao_spans")
    assert [ZH[start:end] for start, end in spans] == [sentence.text for sentence in passage.sentences]
    assert kept.metadata == {"title": "大桥", "page": 3, "zhaiyao_score": passage.score}
    assert (documents[1].page_content, documents[1].metadata) == (ZH, {"title": "大桥", "page": 3})


def test_it_works_asynchronously_and_may_keep_nothing(documents):
    compressor = ZhaiyaoCompressor()
    assert [d.id for d in asyncio.run(compressor.acompress_documents(documents, QUERY))] == ["zh"]
    assert compressor.compress_documents(documents, "火星上有水吗") == []
    assert compressor.compress_documents([], QUERY) == []


def test_a_chunk_is_never_taken_for_html():
    chunk = "Write <b>this</b> to make a word bold."
    (kept,) = ZhaiyaoCompressor(max_chars=99).compress_documents(
        [Document(chunk)], "How to make a word bold?"
    )
    assert kept.page_content == chunk


def test_a_length_function_measures_the_limit(documents):
    compressor = ZhaiyaoCompressor(max_words=200, length=lambda text: len(text.encode()))
    (kept,) = compressor.compress_documents(documents, QUERY)
    assert 0 < len(kept.page_content.encode()) <= 200


def test_wrong_settings_are_refused_when_it_is_made():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="not both"):
        ZhaiyaoCompressor(max_chars=9, max_words=9)
    with pytest.raises(ValueError, match="max_tokens"):
        ZhaiyaoCompressor(max_tokens=9)
