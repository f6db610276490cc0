"""A pipeline run's report."""

import json
import re


def test_the_report_is_self_contained_and_agrees_with_the_metrics(starter_run):
    report, metrics = (starter_run / "report.html").read_text(), json.loads((starter_run / "metrics.json").read_text())
    assert re.findall(r'(?:src|href)="(\w*)', report) == ["data", "data"]  # The curves and the flavour network.
    for model, row in metrics["completion"].items():
        cell = re.search(rf"<tr><td>{model}</td><td[^>]*>([\d.]+) <span[^>]*>\(([\d.]+) to ([\d.]+)\)", report)
        mean, low, high = map(float, cell.groups())
        assert low < mean == round(row["hr@10"], 3) < high
    assert f"{metrics['link_prediction']['transe']['mrr']:.3f}" in report
    assert f"refitted on all {metrics['recipes']:,} recipes" in " ".join(report.split())
    assert "model-written" in report and "apple + cocoa" in report and "Are the parts faithful?" in report
