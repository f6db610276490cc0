"""What every report shares: the page, its escaping, and figures that are embedded in it."""

import base64
import io
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

ACCENT, GREEN, GREY = "#b4451f", "#3f7352", "#8a8378"


def new_figure(width: float = 7.0, height: float = 3.2) -> Figure:
    """A figure that needs no display. Give users' text to it with `parse_math=False`."""
    return Figure(figsize=(width, height), layout="constrained")


def data_uri(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=130, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()


def write_page(path: Path, template: str, **content: Any) -> None:
    """Render a template such as "rating/rating.html". Everything in `content` is escaped."""
    environment = Environment(loader=PackageLoader("pipelines", "."), autoescape=True, undefined=StrictUndefined)
    environment.filters["data_uri"] = data_uri
    path.write_text(environment.get_template(template).render(content), encoding="utf-8")
