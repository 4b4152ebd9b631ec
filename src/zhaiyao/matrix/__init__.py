"""From terms to numbers: the sparse batch of counts, IDF, and similarity graphs."""
