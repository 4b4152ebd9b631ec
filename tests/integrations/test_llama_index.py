import asyncio

import pytest
from llama_index.core.llms import MockLLM
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.response_synthesizers import get_response_synthesizer
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import ImageNode, MetadataMode, NodeWithScore, TextNode
from llama_index.core.settings import Settings
from support import EN, ZH

import zhaiyao
from zhaiyao.integrations.llama_index import ZhaiyaoPostprocessor

pytestmark = pytest.mark.slow  # importing it takes seconds

QUERY = "公交票价多少"


@pytest.fixture
def nodes():
    return [
        NodeWithScore(node=TextNode(text=EN, id_="en"), score=0.9),
        NodeWithScore(node=TextNode(text=ZH, id_="zh", metadata={"file_name": "桥.txt"}), score=0.4),
    ]


def test_it_keeps_the_answer_with_its_id_score_and_metadata(nodes):
    (kept,) = ZhaiyaoPostprocessor(max_chars=80).postprocess_nodes(nodes, query_str=QUERY)
    answer = zhaiyao.compress([EN, ZH], QUERY, max_chars=80)
    assert (kept.node_id, kept.score, kept.text) == ("zh", 0.4, answer.text)
    assert [ZH[start:end] for start, end in kept.metadata["zhaiyao_spans"]] == [
        s.text for s in answer.sentences
    ]
    assert kept.node.get_content(MetadataMode.LLM) == f"file_name: 桥.txt\n\n{answer.text}"
    original = nodes[1].node
    assert (original.text, original.metadata, original.excluded_llm_metadata_keys) == (
        ZH,
        {"file_name": "桥.txt"},
        [],
    )


def test_in_a_query_engine_the_model_sees_only_the_answer(nodes, monkeypatch):
    class Retriever(BaseRetriever):
        def _retrieve(self, query_bundle):
            return nodes

    monkeypatch.setattr(Settings, "_tokenizer", str.split)  # the default one may be downloaded
    echo = MockLLM()
    engine = RetrieverQueryEngine(
        Retriever(),
        get_response_synthesizer(llm=echo, response_mode="simple_summarize"),
        node_postprocessors=[ZhaiyaoPostprocessor()],
    )
    for response in (engine.query(QUERY), asyncio.run(engine.aquery(QUERY))):
        assert "票价3元" in str(response)
        assert "白海豚" not in str(response)


def test_a_node_without_text_is_passed_on(nodes):
    image = NodeWithScore(node=ImageNode(image="aGk=", id_="image"))
    kept = ZhaiyaoPostprocessor().postprocess_nodes([image, *nodes], query_str=QUERY)
    assert [scored.node_id for scored in kept] == ["image", "zh"]


def test_it_needs_a_query_and_can_be_saved(nodes):
    postprocessor = ZhaiyaoPostprocessor(ratio=0.1)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="needs the query"):
        postprocessor.postprocess_nodes(nodes)
    assert ZhaiyaoPostprocessor.from_json(postprocessor.to_json()).ratio == 0.1
