"""Keep what answers a question: from scored sentences to a text that fits a budget."""
