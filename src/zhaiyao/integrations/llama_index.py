"""`compress` as a LlamaIndex node postprocessor."""

from zhaiyao.compression.result import Passage
from zhaiyao.errors import ZhaiyaoError, needs

with needs("llama-index", "The LlamaIndex postprocessor"):
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle

    from zhaiyao.integrations.settings import CompressSettings, added_metadata


class ZhaiyaoPostprocessor(CompressSettings, BaseNodePostprocessor):
    """Cuts nodes down to what answers the query, and drops those with nothing. Ids, scores and metadata are kept.

    A node that has no text, such as an image, is passed on as it is.
    """

    @classmethod
    def class_name(cls) -> str:
        return "ZhaiyaoPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        if query_bundle is None:
            raise ZhaiyaoError("ZhaiyaoPostprocessor needs the query. Pass query_str or query_bundle.")
        texts = [scored.node.get_content(MetadataMode.NONE) for scored in nodes]
        passages = self._kept(texts, [scored.node.metadata for scored in nodes], query_bundle.query_str)
        kept = {passage.index: _shortened(nodes[passage.index], passage) for passage in passages}
        return [kept.get(n, scored) for n, scored in enumerate(nodes) if n in kept or not texts[n]]


def _shortened(scored: NodeWithScore, passage: Passage) -> NodeWithScore:
    """A copy, because the node may be the index's own. What is added to it is hidden from the models."""
    original = scored.node
    added = added_metadata(passage)
    node = original.model_copy(
        update={
            "metadata": original.metadata | added,
            "excluded_llm_metadata_keys": [*original.excluded_llm_metadata_keys, *added],
            "excluded_embed_metadata_keys": [*original.excluded_embed_metadata_keys, *added],
        }
    )
    node.set_content(passage.text)
    return NodeWithScore(node=node, score=scored.score)
