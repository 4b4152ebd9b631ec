"""`compress` as a LangChain document compressor."""

from collections.abc import Sequence

from zhaiyao.errors import needs

with needs("langchain", "The LangChain compressor"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document

    from zhaiyao.integrations.settings import CompressSettings, added_metadata


class ZhaiyaoCompressor(CompressSettings, BaseDocumentCompressor):
    """Cuts documents down to what answers the query, and drops those with nothing. Ids and metadata are kept."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        texts = [document.page_content for document in documents]
        compressed = []
        for passage in self._kept(texts, [document.metadata for document in documents], query):
            original = documents[passage.index]
            metadata = original.metadata | added_metadata(passage)
            compressed.append(
                original.model_copy(update={"page_content": passage.text, "metadata": metadata})
            )
        return compressed
