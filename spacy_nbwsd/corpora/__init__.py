"""Readers that turn sense-tagged corpora into plain text with labelled character spans.

They need neither spaCy nor WordNet, and so do not check that a sense exists.
"""
