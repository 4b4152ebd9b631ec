"""Work over a whole corpus: resumable runs, `prepare` and `inspect`."""
