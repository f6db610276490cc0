"""The ingredient knowledge graph and its embeddings."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.errors import MirepoixError

if TYPE_CHECKING:
    from kg.embedding.vectors import Embeddings
    from kg.knowledge_graph import KnowledgeGraph

__all__ = ["Embeddings", "KnowledgeGraph", "MirepoixError"]

_HOMES = {"Embeddings": "kg.embedding.vectors", "KnowledgeGraph": "kg.knowledge_graph"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command pays only for the libraries that it needs."""
    if name not in _HOMES:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
