"""Docs with gold senses: what spaCy's training and scoring read, and how corpora become them."""
