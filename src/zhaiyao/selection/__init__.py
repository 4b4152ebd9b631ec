"""From scores to the chosen sentences: budgets, redundancy, and a fragment where nothing fits."""
