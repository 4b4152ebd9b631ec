"""How `auto` reads an article as an editor would.

`reading.read` finds the furniture, the headline and the main news. Under a tight limit, `runs` lists the ways
to shorten a sentence that keep its meaning, and `fitting` chooses among them.
"""
