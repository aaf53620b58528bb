"""`python -m spacy nbwsd ...`. spaCy imports this module for each of its commands."""

import typer
from spacy.cli._util import app

from . import main


@app.command(
    "nbwsd",
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def nbwsd(context: typer.Context) -> None:
    """WordNet senses for English text: the commands of nbwsd."""
    raise typer.Exit(main(context.args))
