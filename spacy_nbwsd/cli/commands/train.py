"""Add labelled examples to the bundled model, or to --model, and save the result."""

import argparse

from ..labelled_input import add_corpus_arguments, gold_docs
from ..options import add_model_options, add_model_output, component_config, model_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add_model_output(parser)
    add_model_options(parser, tags=False)


def run(arguments: argparse.Namespace) -> None:
    from ...model import Model
    from ...pipelines import make_pipeline, sense_tagger
    from ...store import write_model
    from ...training.adapting.adaptation import adapt, require_learning

    output = model_output(arguments)
    model = sense_tagger(make_pipeline(None, component_config(arguments))).sense_model
    require_learning(model)
    adapted = Model(adapt(model, gold_docs(arguments)), model.settings)
    write_model(adapted.own_tables(), output)
    method = f" --method {arguments.method}" if arguments.method else ""
    print(f"Wrote {output}. Use it with --model {output}{method}")
