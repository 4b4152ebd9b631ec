"""ROUGE (Lin 2004) as ROUGE-1.5.5 computes it, and the statistics to compare systems."""
