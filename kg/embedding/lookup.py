"""From a name or an IRI to a row."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kg.embedding.numbering import RowLabel
from kg.errors import MirepoixError, did_you_mean
from kg.graph.triples import INGREDIENT, RELATION
from kg.text import canonical


class Lookup:
    def __init__(self, entries: Sequence[RowLabel], synonyms: Mapping[str, Sequence[str]]) -> None:
        self._entries = entries
        self._kinds = sorted({entry.kind for entry in entries})
        self._by_iri = {entry.iri: row for row, entry in enumerate(entries)}
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_synonym: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(entries):
            self._by_name[canonical(entry.label)].append(row)
            if entry.kind == INGREDIENT:
                for synonym in synonyms.get(entry.label, ()):
                    self._by_synonym[synonym].append(row)

    def kind(self, name: str) -> str:
        """The graph's spelling of a kind."""
        if name in self._kinds:
            return name
        for kind in self._kinds:
            if canonical(kind) == canonical(name):
                return kind
        raise MirepoixError(f"The graph has no kind {name!r}. Its kinds are {', '.join(self._kinds)}.")

    def row(self, name: str, kind: str | None) -> int:
        """An IRI comes first, then a label as typed, a label in another case, and an ingredient's synonym.

        Among equals, an ingredient is preferred, and any entity to a relation.
        """
        wanted = self._kinds if kind is None else [self.kind(kind)]
        named = self._by_name.get(canonical(name), [])
        for found in (
            [self._by_iri[name]] if name in self._by_iri else [],
            [row for row in named if self._entries[row].label == name],
            named,
            self._by_synonym.get(canonical(name), []),
        ):
            if rows := [row for row in found if self._entries[row].kind in wanted]:
                return self._single(name, rows)
        labels = dict.fromkeys(entry.label for entry in self._entries if entry.kind in wanted)
        few = f" Its relations are {', '.join(labels)}." if wanted == [RELATION] and len(labels) <= 20 else ""
        raise MirepoixError(f"The graph has no {kind or 'entity'} called {name!r}.{few or did_you_mean(name, labels)}")

    def _single(self, name: str, rows: list[int]) -> int:
        rows = (
            [row for row in rows if self._entries[row].kind == INGREDIENT]
            or [row for row in rows if self._entries[row].kind != RELATION]
            or rows
        )
        if len(rows) > 1:
            meanings = "; ".join("the {2} {1!r}, {0}".format(*self._entries[row]) for row in rows[:10])
            raise MirepoixError(f"{name!r} has {len(rows)} meanings: {meanings}. Give its kind or its IRI.")
        return rows[0]
