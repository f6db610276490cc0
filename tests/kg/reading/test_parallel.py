from functools import partial

from joblib import parallel_config

from kg.reading import parallel


def suffixer(ending):
    return lambda line: (line[0], ending)


def test_chunks_give_what_one_reader_gives(monkeypatch):
    lines, make_reader = ["bay", "ale", "bay", "cod", "bun", "egg"], partial(suffixer, "!")
    serial = parallel.read_distinct(lines, make_reader)
    monkeypatch.setattr(parallel, "PARALLEL_FROM", 1)
    monkeypatch.setattr(parallel, "CHUNK", 2)
    with parallel_config(backend="threading"):
        chunked = parallel.read_distinct(lines, make_reader)
    expected = [(line, (line[0], "!")) for line in ("bay", "ale", "cod", "bun", "egg")]
    assert list(chunked.items()) == list(serial.items()) == expected
    assert chunked["bay"] is chunked["bun"]
