"""The chance that each sentence is evidence for a question. docs/compress.md describes the model."""
