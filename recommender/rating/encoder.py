"""Recipes as the vectors of a pretrained text model, which are cached on disk."""

import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from kg.errors import MirepoixError
from kg.progress import say, track
from kg.runs.files import fingerprint, sha256
from recommender.rating.features import RecipeText
from recommender.rating.settings import NO_EXTRA, has_transformers


class EmbeddingCache:
    """One row for each model and text. SQLite makes it safe to share and to interrupt."""

    def __init__(self, folder: Path | None = None) -> None:
        """The folder defaults to `MIREPOIX_CACHE`, and then to the user's cache folder."""
        folder = Path(folder or os.environ.get("MIREPOIX_CACHE") or user_cache_path("mirepoix", appauthor=False))
        self.path = folder / "text-embeddings.sqlite"

    def get(self, model: str, texts: Iterable[str]) -> dict[str, np.ndarray]:
        """The vectors of those `texts` that have one."""
        with self._open() as database:
            query = "SELECT vector FROM vectors WHERE key = ?"
            rows = ((text, database.execute(query, [fingerprint(model, text)]).fetchone()) for text in texts)
            return {text: np.frombuffer(row[0], "<f4") for text, row in rows if row}

    def put(self, model: str, vectors: Mapping[str, np.ndarray]) -> None:
        rows = [(fingerprint(model, text), vector.astype("<f4").tobytes()) for text, vector in vectors.items()]
        with self._open() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=120)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)")
                yield database
        except sqlite3.Error as error:
            raise MirepoixError(
                f"The embedding cache {self.path} cannot be used: {error}. If it is damaged, delete it and it will be "
                "made again. Otherwise free some space, or give --cache-dir another folder."
            ) from None


_TOKENS = 256  # A longer text is cut: about 70 ingredients.
_BATCH_TOKENS = 1024


class Encoder:
    """`model` is a name on the Hugging Face hub, or a folder. It is loaded when a text is not in the cache."""

    def __init__(self, model: str, cache: EmbeddingCache | None = None, device: str = "cpu") -> None:
        self.model, self._cache, self._device = model, cache, device

    def __call__(self, recipes: Sequence[RecipeText]) -> np.ndarray:
        texts = [recipe.sentence for recipe in recipes]
        distinct = list(dict.fromkeys(texts))
        vectors = self._cache.get(self.key, distinct) if self._cache else {}
        if new := [text for text in distinct if text not in vectors]:
            batches = self._batches(new)
            if self._cache:
                say(f"{self.model}: embedding {len(new):,} texts; {len(vectors):,} more are in {self._cache.path}")
            for batch in track(batches, "Embedding") if self._cache else batches:
                done = dict(zip(batch, self._embed(list(batch.values())), strict=True))
                vectors |= done
                if self._cache:
                    self._cache.put(self.key, done)
        return np.stack([vectors[text] for text in texts])

    def save(self, folder: Path) -> None:
        for part in self._loaded:
            part.save_pretrained(folder)
        for path in folder.glob("*.safetensors"):
            shutil.copymode(folder / "config.json", path)  # safetensors lets only the owner read what it writes.

    @cached_property
    def key(self) -> str:
        """What the cache knows the model by. A folder is known by what it holds."""
        folder = Path(self.model)
        if not folder.is_dir():
            return self.model
        return fingerprint([sha256(path) for path in sorted(folder.iterdir()) if path.is_file()])

    def _batches(self, texts: list[str]) -> list[dict[str, list[int]]]:
        """Text -> tokens. A batch holds texts of one length, so nothing is padded."""
        tokenizer, _ = self._loaded
        lengths = defaultdict(list)
        limit = min(_TOKENS, tokenizer.model_max_length)
        for text, tokens in zip(texts, tokenizer(texts, truncation=True, max_length=limit)["input_ids"], strict=True):
            lengths[len(tokens)].append((text, tokens))
        return [
            dict(pairs[start : start + _BATCH_TOKENS // length])
            for length, pairs in lengths.items()
            for start in range(0, len(pairs), _BATCH_TOKENS // length)
        ]

    def _embed(self, tokens: list[list[int]]) -> np.ndarray:
        """The mean of the last layer over the tokens."""
        import torch

        _, network = self._loaded
        with torch.inference_mode():
            states = network(input_ids=torch.tensor(tokens, device=self._device)).last_hidden_state
        return states.float().mean(dim=1).cpu().numpy()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        if not has_transformers():
            raise MirepoixError(f"This run reads recipes with {self.model}, which {NO_EXTRA}.")
        import torch
        from transformers import AutoModel, AutoTokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()

        def load(**options: bool) -> tuple[Any, Any]:
            network = AutoModel.from_pretrained(self.model, use_safetensors=True, trust_remote_code=False, **options)
            return AutoTokenizer.from_pretrained(self.model, trust_remote_code=False, **options), network

        try:
            try:
                tokenizer, network = load(local_files_only=True)
            except OSError:
                say(f"Downloading {self.model}")
                tokenizer, network = load()
        except (OSError, ValueError) as error:
            raise MirepoixError(
                f"Cannot load the text model {self.model}: {str(error).splitlines()[0]} Check the name and the "
                "connection, or train with a folder (--bert-model, --sentence-model) or with other --models."
            ) from None
        # Without these instructions, a CPU is slower in bfloat16 than in float32.
        native = self._device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        return tokenizer, network.to(self._device, torch.bfloat16 if native else torch.float32).eval()
