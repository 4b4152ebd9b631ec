"""The words and phrases that a document is most about."""
