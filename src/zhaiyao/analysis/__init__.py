"""Documents as flat arrays: characters, sentences, words, cues and counts."""
