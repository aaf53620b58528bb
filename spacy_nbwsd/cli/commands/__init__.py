"""One module for each command: its docstring is the help, beside `add_arguments` and `run`."""
