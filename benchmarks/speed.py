"""Time everything that users call, beside NLTK and spaCy, on one core.

Run it as `python -m benchmarks.speed ASSETS`. It needs `en_core_web_sm`, and for the section
"contextual" that extra.
"""

import os

for _threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[_threads] = "1"  # before numpy reads it

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterable
from contextlib import redirect_stdout
from io import StringIO
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

from spacy_nbwsd import cli, rows
from spacy_nbwsd.corpora.files import numbered_records, read_bytes
from spacy_nbwsd.corpora.raganato import read_raganato
from spacy_nbwsd.pipelines import make_pipeline, sense_tagger

from .references import nltk_first_sense, nltk_lesk
from .timing import Measurement, Table, measure

LESK, LONG, PIPE = "`nltk.wsd.lesk`", "`full`, long Docs", "`nlp.pipe`, blank"
TAGGER, WHOLE = "`en_core_web_sm` tagger and lemmatizer", "whole `en_core_web_sm`"
LABELLED = "lesk on the labelled words only"
EXAMPLES = Path(__file__).parent.parent / "examples" / "senses" / "train.jsonl"

# Linux only, for the peak of resident memory.
_LOAD = """
import re, sys, time, spacy
def resident(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
nlp = spacy.blank("en")
before, start = resident(), time.perf_counter()
if sys.argv[1:]:
    nlp = spacy.load(sys.argv[1])
else:
    nlp.add_pipe("nb_wsd")
nlp("She paid her salary into the bank.")
print(time.perf_counter() - start, (resident() - before) * 1024 / 1e6)
"""


def exhaust(items: Iterable[object]) -> None:
    deque(items, maxlen=0)


def forget(docs: list[Doc]) -> None:
    for doc in docs:
        doc.user_data.clear()


def size(docs: list[Doc]) -> int:
    return sum(map(len, docs))


def load_in_new_process(*saved: Path) -> Measurement:
    runs = [subprocess.check_output([sys.executable, "-c", _LOAD, *saved]) for _ in range(5)]
    return min(Measurement(*map(float, printed.split())) for printed in runs)


class Benchmark:
    def __init__(self, assets: Path, folder: Path) -> None:
        self.table, self.folder, self.assets = Table(), folder, assets
        self.nlp, self.trained = make_pipeline(None, {}), spacy.load("en_core_web_sm")
        records = numbered_records(sorted((assets / "wikipedia").iterdir())[-1])
        self.articles = [record["text"] for _, record in islice(records, 400)]
        self.long = list(map(self.nlp.make_doc, self.articles[:60]))
        self.tagged = list(self.trained.pipe(self.articles[:12]))

    def pieces(self, words: int, count: int) -> list[str]:
        stream = iter(" ".join(self.articles).split())
        return [" ".join(islice(stream, words)) for _ in range(count)]

    def component(self, name: str, docs: list[Doc], *versus: str, method: str = "full") -> None:
        tagger = sense_tagger(make_pipeline(None, {"method": method}))
        found = measure(lambda: exhaust(tagger.pipe(docs)), lambda: forget(docs))
        self.table.rate(name, found, size(docs), *versus)

    def on_all(self) -> None:
        self.table.section("The component on the text of Raganato ALL")
        passages = list(read_raganato(self.assets / "raganato" / "ALL.data.xml"))
        texts = [passage.text for passage in passages]
        tagged = list(self.trained.pipe(texts))
        self.table.rate(LESK, measure(nltk_lesk(tagged)), size(tagged))
        labelled = {
            (id(doc), instance.spans[0][0])
            for doc, passage in zip(tagged, passages, strict=True)
            for instance in passage.instances
        }
        partly = measure(nltk_lesk(tagged, lambda token: (id(token.doc), token.idx) in labelled))
        self.table.rate(LABELLED, partly, size(tagged))
        self.component("`full`", list(map(self.nlp.make_doc, texts)), LESK, LABELLED)

    def on_wikipedia(self) -> None:
        self.table.section("The component on Wikipedia")
        self.table.rate(LESK, measure(nltk_lesk(self.tagged)), size(self.tagged))
        first_sense = measure(nltk_first_sense(self.tagged))
        self.table.rate("first sense through NLTK", first_sense, size(self.tagged), LESK)
        self.component(LONG, self.long, LESK)
        self.component("`full`, tagged Docs", self.tagged, LONG)
        tagger = sense_tagger(self.nlp)
        singly = measure(lambda: exhaust(map(tagger, self.long)), lambda: forget(self.long))
        self.table.rate("`full`, long Docs one at a time", singly, size(self.long), LONG)
        again = measure(lambda: exhaust(tagger.pipe(self.long)))
        self.table.rate("`full`, long Docs that have senses", again, size(self.long), LONG)
        for words in (20, 5):
            docs = list(map(self.nlp.make_doc, self.pieces(words, 60_000 // words)))
            self.component(f"`full`, {words}-word Docs", docs, LONG)
        book = self.nlp.make_doc("\n\n".join(self.articles)[: self.nlp.max_length])
        self.component("`full`, one Doc of a million characters", [book], LONG)
        for method in ("first_sense", "lesk", "yuret", "wang_hirst"):
            self.component(f"`{method}`", self.long, LESK, method=method)

    def contextual(self) -> None:
        self.table.section("The contextual method on Wikipedia")
        docs = list(map(self.nlp.make_doc, self.pieces(500, 8)))
        self.component("`contextual`, 500-word Docs", docs, method="contextual")

    def from_text(self) -> None:
        self.table.section("From raw text")
        few, many = self.articles[:12], self.articles[:60]
        tokens, few_tokens = size(self.long), size(self.tagged)
        tagging = measure(lambda: exhaust(self.trained.pipe(few, disable=["parser", "ner"])))
        self.table.rate(TAGGER, tagging, few_tokens)
        whole = measure(lambda: exhaust(self.trained.pipe(few)))
        self.table.rate(WHOLE, whole, few_tokens)
        self.component("the component on those Docs", self.tagged, WHOLE)
        tokenizing = measure(lambda: exhaust(map(self.nlp.make_doc, many)))
        self.table.rate("spaCy's tokenizer", tokenizing, tokens, TAGGER)
        self.table.rate(PIPE, measure(lambda: exhaust(self.nlp.pipe(many))), tokens, TAGGER)

    def command_line(self) -> None:
        self.table.section("`nbwsd tag` on JSON Lines, loading included")
        source = self.folder / "articles.jsonl"
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in self.articles))
        tokens = size(list(map(self.nlp.make_doc, self.articles)))
        alone = measure(lambda: exhaust(make_pipeline(None, {}).pipe(self.articles)))
        self.table.rate("`nlp.pipe` alone", alone, tokens)
        for form in ("jsonl", "csv", "table", "conllu", "spacy", "html"):
            found = self.command("tag", source, "--format", form, "--output", self.folder / "out")
            self.table.rate(f"`--format {form}`", found, tokens, "`nlp.pipe` alone")

    def workers(self) -> None:
        """By the clock, since it takes two cores."""
        self.table.section("`nbwsd tag` on 32 MB, start-up included", "ms")
        source, one = sorted((self.assets / "wikipedia").iterdir())[-1], "`--workers 1`"
        plain = self.folder / "corpus.jsonl"
        plain.write_bytes(read_bytes(source))
        for count, versus in (("1", []), ("2", [one])):
            start = time.perf_counter()
            tag = ["tag", plain, "--workers", count, "--output", self.folder / "out.csv"]
            subprocess.run([sys.executable, "-m", "spacy_nbwsd", *tag], check=True)
            found = Measurement(time.perf_counter() - start, None)
            self.table.latency(f"`--workers {count}`", found, 1, *versus)

    def command(self, *arguments: object) -> Measurement:
        def run() -> None:
            with redirect_stdout(StringIO()):
                assert cli.main(list(map(str, arguments))) == 0

        return measure(run)

    def reading(self) -> None:
        self.table.section("Reading results")
        docs = list(sense_tagger(self.nlp).pipe(self.long))

        def round_trip() -> None:
            data = DocBin(docs=docs, store_user_data=True).to_bytes()
            exhaust(DocBin().from_bytes(data).get_docs(self.nlp.vocab))

        jobs = {
            "`doc._.senses`, with each key": lambda: [o.key for d in docs for o in d._.senses],
            "`rows`": lambda: exhaust(rows(docs)),
            "`token._.sense_key`": lambda: [token._.sense_key for doc in docs for token in doc],
            "`token._.sense`": lambda: [token._.sense for doc in docs for token in doc],
            "`token._` alone, which is spaCy's": lambda: exhaust(t._ for d in docs for t in d),
            "DocBin round trip": round_trip,
        }
        for name, job in jobs.items():
            self.table.rate(name, measure(job), size(docs))
        bare = measure(round_trip, lambda: forget(docs))
        self.table.rate("DocBin round trip without senses", bare, size(docs))

    def single_calls(self) -> None:
        self.table.section("One call", "ms")
        texts, tagger = self.pieces(20, 200), sense_tagger(self.nlp)
        slow = "`en_core_web_sm` on 20 words"
        self.table.latency(slow, measure(lambda: exhaust(map(self.trained, texts))), len(texts))
        found = measure(lambda: exhaust(map(self.nlp, texts)))
        self.table.latency("`nlp(text)` on 20 words", found, len(texts), slow)
        queries = self.pieces(5, 200)
        found = measure(lambda: exhaust(map(self.nlp, queries)))
        self.table.latency("`nlp(text)` on 5 words", found, len(queries))
        docs = list(map(self.nlp.make_doc, texts))
        found = measure(lambda: exhaust(map(tagger, docs)), lambda: forget(docs))
        self.table.latency("the component on 20 words", found, len(docs), slow)
        for name, doc in (("20 words", self.nlp(texts[0])), ("an article", tagger(self.long[0]))):
            tokens = [one.tokens[0] for one in doc._.senses[:10]]
            found = measure(lambda tokens=tokens: exhaust(map(tagger.explain, tokens)))
            self.table.latency(f"`explain` in {name}", found, len(tokens))

        self.table.latency("`add_pipe` and the first Doc", load_in_new_process())
        saved = self.folder / "saved"
        self.table.latency("`nlp.to_disk`", measure(lambda: self.nlp.to_disk(saved)))
        self.table.latency("`spacy.load` and the first Doc", load_in_new_process(saved))
        adapting = self.command("train", EXAMPLES, "--output", self.folder / "adapted")
        self.table.latency("`nbwsd train` on the example corpus", adapting)


SECTIONS = (
    "on_all",
    "on_wikipedia",
    "contextual",
    "from_text",
    "reading",
    "single_calls",
    "command_line",
    "workers",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.assets, Path(scratch))
        for section in options.only:
            getattr(benchmark, section)()
