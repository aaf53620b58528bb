"""From corpora to tables. Nothing here is imported to tag."""
