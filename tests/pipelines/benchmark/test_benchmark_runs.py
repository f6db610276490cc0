import csv
import json
import re
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file
from typer.testing import CliRunner

from kg.errors import MirepoixError
from kg.runs.reader import Run
from pipelines.cli import app
from pipelines.cli.studies import print_benchmark
from pipelines.stages.prepared import Prepared
from recommender.models.baselines.counting import Pmi
from recommender.models.registry import MODELS


def read(folder, name="results.json"):
    return json.loads((folder / name).read_text(encoding="utf-8"))


def worked(capsys):
    return set(re.findall(r"^(\S+): working", capsys.readouterr().err, re.MULTILINE))


@pytest.fixture
def copy(whole_run, tmp_path, capsys):
    capsys.readouterr()
    return shutil.copytree(whole_run, tmp_path / "run")


def test_metrics_have_every_model(whole_run):
    metrics = read(whole_run, "metrics.json")
    assert read(whole_run, "manifest.json")["kind"] == "benchmark"
    assert list(metrics["completion"]) == list(MODELS)
    assert all(set(row) == {"mean_rank", "hr@10", "hr@20", "auc"} for row in metrics["completion"].values())
    assert set(metrics["link_prediction"]) == {"transe", "frequency", "neighbours"}


def test_the_mean_rank_of_freq_is_what_counting_gives(whole_run):
    experiment = Prepared(Run.open(whole_run), 0).experiment
    counts, test, ranks = experiment.recipes[experiment.rows["train"]].sum(axis=0), experiment.test, []
    for given, hidden in zip(test.given.toarray(), test.hidden, strict=True):
        rivals = counts[test.candidates & (given == 0)]
        ranks.append((rivals > counts[hidden]).sum() + ((rivals == counts[hidden]).sum() + 1) / 2)
    assert read(whole_run, "metrics.json")["completion"]["freq"]["mean_rank"] == pytest.approx(np.mean(ranks))


def test_differences_and_subsets_agree_with_the_totals(whole_run):
    results = read(whole_run)
    tables = results["tables"]
    hits = {row["model"]: row["hr@10"] for row in tables["completion"]}
    for row in tables["completion"]:
        if row["model"] != "ease":
            assert row["hr@10_minus_ease"] == pytest.approx(row["hr@10"] - hits["ease"])
        for table in ("by_cuisine", "by_frequency"):
            parts = [part["hr@10"] * part["queries"] for part in tables[table] if part["model"] == row["model"]]
            assert sum(parts) / results["queries"] == pytest.approx(row["hr@10"])


def test_each_variant_is_another_model(whole_run):
    tables = read(whole_run)["tables"]
    ranks = {row["model"]: row["mean_rank"] for row in tables["completion"]}
    assert len(tables["ablations"]) == 9
    assert all(row["mean_rank"] != ranks[row["model"]] for row in tables["ablations"])


def test_table_2_has_the_fit_with_two_positives(whole_run):
    row = next(row for row in read(whole_run)["tables"]["pairing"] if row["model"] == "neumf")
    assert read(whole_run, "model/neumf.pairing.seed-0.json")["settings"]["positives"] == 2
    assert row["auc"] == pytest.approx(
        load_file(whole_run / "fits/neumf.pairing.seed-0.safetensors")["1/all/auc"].mean()
    )


def test_each_table_is_also_a_csv_file(whole_run):
    for name, rows in read(whole_run)["tables"].items():
        if rows:
            with (whole_run / f"{name}.csv").open(encoding="utf-8", newline="") as stream:
                written = list(csv.DictReader(stream))
            assert written == [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows]


def test_the_report_is_whole_and_self_contained(whole_run):
    page = (whole_run / "report.html").read_text(encoding="utf-8")
    assert all(f"<h2>Table {number}:" in page for number in range(1, 6))
    assert re.findall(r'(?:src|href)="(\w+)', page) == ["data"] * 4
    assert "This needs" not in page
    assert "cannot be set beside the printed ones" in page


def test_the_summary_has_the_measured_figures(whole_run, capsys):
    print_benchmark(Run.open(whole_run))
    hit_rate = read(whole_run, "metrics.json")["completion"]["ease"]["hr@10"]
    assert re.search(rf"^ease +{hit_rate:.3f} ", capsys.readouterr().out, re.MULTILINE)


def test_picking_a_few_keeps_the_others_and_redoes_only_what_changed(benchmark, copy, capsys):
    benchmark(copy, ["ease", "freq"], ease={"penalties": [1234]}, mlp={"epochs": 2})
    assert worked(capsys) == {"ease.seed-0", "report"}
    assert set(read(copy, "metrics.json")["completion"]) == set(MODELS) - {"mlp"}  # Its fit had other settings.
    assert read(copy, "model/ease.seed-0.json")["facts"]["penalty"] == 1234


def test_an_interrupted_run_resumes_by_model_and_a_few_models_make_a_report(benchmark, tmp_path, capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Pmi, "fit", interrupt)
        benchmark(tmp_path, ["freq", "pmi"])
    capsys.readouterr()
    benchmark(tmp_path, ["pmi"])
    assert worked(capsys) == {"pmi.seed-0", "report"}
    assert list(read(tmp_path, "metrics.json")["completion"]) == ["freq", "pmi"]
    assert "This needs" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_seeds_are_averaged_and_kept(benchmark, copy, capsys):
    benchmark(copy, ["mlp"], seeds=2)
    assert worked(capsys) == {"mlp.seed-1", "report"}
    first, second = (load_file(copy / f"fits/mlp.seed-{seed}.safetensors")["mean_rank"] for seed in (0, 1))
    assert (first != second).any()
    row = read(copy)["tables"]["completion"][-1]
    assert (row["seeds"], row["mean_rank"]) == (2, pytest.approx((first.mean() + second.mean()) / 2))
    assert benchmark(copy, ["freq"]).has("fits/mlp.seed-1.safetensors")


def test_worker_processes_mend_lost_fits_with_the_same_results(benchmark, whole_run, copy):
    lost = ["fits/ease.seed-0.safetensors", "fits/pmi.seed-0.safetensors"]
    for name in lost:
        (copy / name).unlink()
    benchmark(copy, ["ease", "pmi"], jobs=2)
    assert all((copy / name).read_bytes() == (whole_run / name).read_bytes() for name in lost)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--models", "ease,mpl"], "Did you mean 'mlp'"),
        (["--models", "ease", "mpl"], "Did you mean 'mlp'"),
        (["--models", ","], "names no model"),
        (["ease"], "Name models with --models"),
    ],
)
def test_a_mistake_in_the_models_is_refused_before_any_work(arguments, message, tmp_path):
    with pytest.raises(MirepoixError, match=message):
        CliRunner().invoke(app, ["benchmark", "--out", str(tmp_path / "run"), *arguments], catch_exceptions=False)
    assert not (tmp_path / "run").exists()
