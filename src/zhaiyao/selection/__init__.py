"""From scores to summaries: the budget, the test for repeats, the greedy choice and rendering."""
