"""`nbwsd tag`: sources -> documents -> chunks -> tagged and formatted bytes -> output.

Only `tagging` and the modules of `formats` import spaCy, so a process that hands the work to others
starts at once.
"""
