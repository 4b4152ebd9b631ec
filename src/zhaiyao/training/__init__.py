"""Word statistics and models from a corpus."""
