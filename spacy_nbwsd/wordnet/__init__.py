"""WordNet 3.0 as the package carries it. Only `nltk_synsets` imports NLTK."""
