"""The tables of `full` and `contextual`."""
