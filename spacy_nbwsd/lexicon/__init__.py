"""From Docs to targets: which tokens take a sense, and from which WordNet entries."""
