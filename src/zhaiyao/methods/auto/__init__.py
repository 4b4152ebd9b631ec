"""`auto`: forecast which n-grams a person's summary would have, then choose the sentences that cover them.

One network scores each sentence, by the share of its bigrams that a reference keeps. Two more give each
unigram and bigram of the likeliest sentences its chance of being in the reference. docs/model.md has more.
"""
