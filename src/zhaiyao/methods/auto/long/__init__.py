"""How `auto` reads a report, a paper, a book or a meeting, whose opening is no news lead.

`scope` says which documents those are. For each, `forecast` gives the n-grams of its prose their chances of
being in a reference, `worth` weighs each sentence as a reader would, `figures` finds what a report must give,
`outline`, `shares` and `balance` divide the budget among the sections, and `choice` takes the sentences.
`plan` puts these together.
"""
