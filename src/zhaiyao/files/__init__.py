"""Bytes to Documents and records, and results to files."""
