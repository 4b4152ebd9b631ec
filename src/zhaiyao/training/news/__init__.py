"""Fit the `news` part of a model: its wording table, its furniture network and its main-news network."""
