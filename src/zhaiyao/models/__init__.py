"""What is known beyond the documents in hand: the model file, networks, IDF, synonyms and embeddings."""
