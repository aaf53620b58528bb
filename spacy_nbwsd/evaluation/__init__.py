"""Score a model or a pipeline on a labelled corpus."""
