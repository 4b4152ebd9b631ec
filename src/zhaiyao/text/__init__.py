"""From strings to sentences and words, as offsets into flat arrays."""
