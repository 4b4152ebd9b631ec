"""The structure that plain text shows without markup: hard wraps, headings, lists and code."""
