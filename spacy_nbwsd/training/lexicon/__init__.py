"""The vocabulary, its vectors and forms, and the word class and expression models."""
