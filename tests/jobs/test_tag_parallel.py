import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spacy_nbwsd import NbWsdError
from spacy_nbwsd.cli import main
from spacy_nbwsd.jobs import chunks, parts
from spacy_nbwsd.jobs.workers import local_workers


@pytest.fixture
def corpus(story, monkeypatch):
    """Twelve files in two folders, each a task of its own."""
    monkeypatch.setattr(chunks, "CHUNK_LENGTH", 500)
    for number in range(12):
        path = Path("in", f"year{number % 2}", f"{number // 2}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(story[number * 10 :] * (number + 1), "utf-8")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in files_in(folder)}


def files_in(folder):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file())


def test_workers_give_the_output_of_one_process(tag, corpus):
    assert tag("in", "-f", "csv", "--workers", "2") == tag("in", "-f", "csv")


def test_workers_give_the_parts_of_one_process(tag, corpus, monkeypatch):
    tag("in", "-o", "one/")
    monkeypatch.setattr(parts, "_LARGE_FILE", 5000)
    tag("in", "-o", "two/", "--workers", "2")
    assert contents("two") == contents("one")
    assert Path("one/year1/5.txt.jsonl").read_text("utf-8") == tag("in/year1/5.txt", "-f", "jsonl")


def test_a_workers_error_reaches_the_user(tag, corpus):
    assert "The methods are" in tag("in", "--workers", "2", "--method", "best", fails=True)


def test_a_killed_local_worker_is_reported():
    with pytest.raises(NbWsdError, match="killed"), local_workers(2) as map_in_order:
        list(map_in_order(os._exit, [1]))


def test_workers_read_only_a_little_ahead():
    items = iter(range(1000))
    with local_workers(2) as map_in_order:
        assert next(map_in_order(str, items)) == "0"
    assert next(items) < 20


def test_a_second_run_does_what_is_missing_or_stale(tag, corpus, capsys):
    Path("in/year1/0.txt").write_bytes(b"A caf\xe9.")
    assert "0.txt:1: not valid" in tag("in", "-o", "out/", fails=True)
    assert len(list(Path("out").rglob("*.jsonl"))) == 6
    Path("in/year1/0.txt").write_text("A dog.")
    os.utime("out/year0/0.txt.jsonl", (0, 0))
    Path("out/year0/1.txt.jsonl").write_text("finished")
    assert main(["tag", "in", "-o", "out"]) == 0
    assert "7 parts written, 5 finished before" in capsys.readouterr().err
    assert Path("out/year0/1.txt.jsonl").read_text() == "finished"


@pytest.mark.parametrize("other", ["in/year1", "in/year0 --method first_sense"])
def test_the_parts_of_another_job_do_not_pass_for_finished(tag, corpus, other):
    tag("in/year0", "-o", "out/", "--method", "best", fails=True)  # which claims nothing
    tag("in/year0", "-o", "out/")
    assert "not made from these inputs" in tag(*other.split(), "-o", "out/", fails=True)


@pytest.mark.parametrize("output", ["in/", "in/out/", "./"])
def test_parts_never_go_among_the_inputs(tag, corpus, output):
    assert "must lie apart" in tag("in", "-o", output, fails=True)
    assert len(files_in(".")) == 12


@pytest.fixture
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # the scheduler serves HTTP even with no dashboard
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as cluster:
        yield cluster


def kill_a_busy_worker(cluster):
    """Stop a worker until it is caught with a part half written, and then kill it."""
    import psutil

    workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        time.sleep(0.01)
        for worker in workers if any(Path("many").rglob("*.csv")) else ():
            worker.suspend()
            if any(file.path.endswith(".part") for file in worker.open_files()):
                worker.kill()
                return True
            worker.resume()
    return False


def test_a_cluster_that_loses_a_worker_gives_the_parts_of_one_process(tag, corpus, cluster, story):
    for number in range(8):
        Path("in", f"z{number}.txt").write_text(story * 60, "utf-8")
    tag("in", "-f", "csv", "-o", "one/")
    arguments = ["in", "-f", "csv", "-o", "many", "--scheduler", cluster.scheduler_address]
    with ThreadPoolExecutor() as threads:
        killed = threads.submit(kill_a_busy_worker, cluster)
        tag(*arguments)
    assert killed.result()
    assert contents("many") == contents("one")

    Path("many/z0.txt.csv").unlink()
    written = {path: path.stat().st_mtime_ns for path in files_in("many")}
    tag(*arguments)
    assert contents("many") == contents("one")
    assert written == {path: path.stat().st_mtime_ns for path in written}

    Path("in/bad.txt").write_bytes(b"\xff")
    assert "bad.txt:1: not valid" in tag(*arguments, fails=True)


def test_a_cluster_without_dask_names_the_extra(tag, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "spacy-nbwsd[dask]" in tag("in", "-o", "out", "--scheduler", "unused", fails=True)
