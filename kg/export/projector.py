"""The files of TensorBoard's embedding projector."""

from pathlib import Path

import numpy as np

from kg.embedding.vectors import Embeddings
from kg.errors import MirepoixError
from kg.export.destination import opened
from kg.runs.reader import Run
from kg.text import printable, quote_cell

_CONFIG = b"""embeddings {
  tensor_name: "entities"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""


def write_projector(run: Run, folder: Path) -> None:
    """Write a folder for `tensorboard --logdir`. The projector knows no quoting, so a tab in a label is spelt out."""
    if folder.is_file():
        raise MirepoixError(f"{folder} is a file, and the projector needs three. Give --out a folder.")
    vectors = Embeddings.load(run)
    with opened(folder / "vectors.tsv", run) as stream:
        np.savetxt(stream, vectors.entities, fmt="%.9g", delimiter="\t")  # Nine digits give a float32 back exactly.
    rows = [("label", "kind", "iri"), *((entry.label, entry.kind, entry.iri) for entry in vectors.graph.entities)]
    with opened(folder / "metadata.tsv", run) as stream:
        stream.writelines(("\t".join(quote_cell(printable(cell)) for cell in row) + "\n").encode() for row in rows)
    with opened(folder / "projector_config.pbtxt", run) as stream:
        stream.write(_CONFIG)
