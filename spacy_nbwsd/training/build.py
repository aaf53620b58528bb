"""The steps that make the bundled tables, as `project.yml` runs them."""

import argparse
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from ..arrays import Array
from ..corpora.untagged import read_articles
from ..evidence.bags import counted_words
from ..labelled import Labelled
from ..lexicon.words import Vocabulary
from ..model import bundled_tables
from ..tables import BUNDLED_MODEL, SUFFIX, Table
from .corpus import read_training_corpus
from .lexicon.build import lexicon_tables
from .lexicon.word_counts import count_words
from .lexicon.word_vectors import load_vectors
from .lexicon.written_forms import list_forms
from .papers.cooccurrences import Cooccurrences, Pruning
from .papers.frames import frames_table
from .papers.sense_texts import sense_texts_table
from .senses.full import FullTrainer
from .wordnet import install_wordnet


def build_wordnet(assets: Path) -> dict[str, Table]:
    install_wordnet(assets / "wordnet.zip")
    return {}


def build_lexicon(assets: Path, vectors: str) -> dict[str, Table]:
    source = load_vectors(vectors)
    counts = count_words(read_articles(assets / "wikipedia"))
    return lexicon_tables(read_training_corpus(assets / "semcor.zip"), list_forms(), counts, source)


def build_full(assets: Path) -> dict[str, Table]:
    labelled, is_held_out = _labelled_corpus(assets)
    return FullTrainer(labelled, bundled_tables()).train(is_held_out)


def build_papers(assets: Path) -> dict[str, Table]:
    labelled, _ = _labelled_corpus(assets)
    vocabulary = labelled.tokens.vocabulary
    with TemporaryFile() as scratch:
        pairs = Cooccurrences(read_articles(assets / "wikipedia"), vocabulary, scratch)
        return {
            "associations": pairs.table(Pruning()),
            "frames": frames_table(labelled, counted_words(vocabulary)),
            "sense_texts": sense_texts_table(vocabulary),
        }


def build_contextual(assets: Path, encoder: str, cache: str) -> dict[str, Table]:
    # Only this step needs the contextual extra.
    from ..encoder.running import Encoder
    from .senses.contextual import ContextualTrainer
    from .senses.contextual_vectors import CachedEncoder

    cached = CachedEncoder(Encoder(encoder), Path(cache))
    labelled, is_held_out = _labelled_corpus(assets)
    return ContextualTrainer(FullTrainer(labelled, bundled_tables()), cached).train(is_held_out)


def _labelled_corpus(assets: Path) -> tuple[Labelled, Array]:
    corpus = read_training_corpus(assets / "semcor.zip")
    return Labelled(corpus.passages, Vocabulary(bundled_tables()["vocabulary"])), corpus.is_held_out


_STEPS: dict[str, Callable[..., dict[str, Table]]] = {
    "wordnet": build_wordnet,
    "lexicon": build_lexicon,
    "full": build_full,
    "papers": build_papers,
    "contextual": build_contextual,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=_STEPS)
    parser.add_argument("assets", type=Path)
    parser.add_argument("further", nargs="*", help="the step's other arguments, in order")
    arguments = parser.parse_args()
    for name, table in _STEPS[arguments.step](arguments.assets, *arguments.further).items():
        table.write(BUNDLED_MODEL / (name + SUFFIX))
