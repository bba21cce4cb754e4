"""The encoder, which puts a text as a vector, and the reranker, which reads a question and a text together."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from extraction.encoders.catalogue import (
    CONFIG,
    ENCODER,
    MODELS,
    PIECES,
    RERANKER,
    UNTUNED_ENCODER,
    WEIGHTS,
    Pretrained,
)
from extraction.errors import PaiguError

if TYPE_CHECKING:
    from extraction.encoders.network import Network, Tokenizer

DIMENSIONS = 384
_FORMAT = b"1"  # raise it whenever the export changes


@cache
def signature(model: Pretrained) -> str:
    adapter = model.adapter.read_bytes() if model.adapter.exists() else b""
    return f"{model.role}-{blake2b(_FORMAT + model.revision.encode() + adapter, digest_size=6).hexdigest()}"


def download(model: Pretrained, folder: Path | None = None) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        paths = [
            hf_hub_download(model.name, name, revision=model.revision, local_dir=folder)
            for name in (CONFIG, PIECES, WEIGHTS)
        ]
    except Exception as error:  # the hub's, its HTTP client's and the disk's
        raise PaiguError(
            f"{model.name} cannot be fetched ({type(error).__name__}); set HF_ENDPOINT to a mirror of Hugging Face, "
            "or run `paigu setup` where there is a network and copy its cache folder here"
        ) from error
    return Path(paths[0]).parent


class Encoders:
    """Each model is fetched, exported into `folder` and loaded when it is first needed."""

    def __init__(self, folder: Path, encoder: Pretrained = ENCODER) -> None:
        self._folder, self._model = folder, encoder

    def untuned(self) -> "Encoders":
        return Encoders(self._folder, UNTUNED_ENCODER)

    @property
    def are_built(self) -> bool:
        return all((self._folder / signature(model)).is_dir() for model in MODELS)

    def build(self, report: Callable[[str], None]) -> None:
        for model in MODELS:
            self._built(model, report)

    def warm_up(self) -> None:
        self.encode(["."])
        self.rerank(".", ["."])

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text."""
        vectors = self._encoder.run([*map(self._tokenizer.single, texts)]).reshape(len(texts), DIMENSIONS)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def rerank(self, question: str, texts: Sequence[str]) -> NDArray[np.float32]:
        """The higher, the better a text answers."""
        return self._reranker.run([self._tokenizer.pair(question, text) for text in texts]).reshape(len(texts))

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        from extraction.encoders.network import Tokenizer

        return Tokenizer(self._built(self._model))

    @cached_property
    def _encoder(self) -> "Network":
        return self._network(self._model)

    @cached_property
    def _reranker(self) -> "Network":
        return self._network(RERANKER)

    def _network(self, model: Pretrained) -> "Network":
        from extraction.encoders.network import Network

        try:
            return Network(self._built(model))
        except PaiguError:
            raise
        except Exception as error:  # onnxruntime's errors share no other base
            folder = self._folder / signature(model)
            raise PaiguError(f"the model in {folder} is damaged; delete that folder and run `paigu setup`") from error

    def _built(self, model: Pretrained, report: Callable[[str], None] = lambda _: None) -> Path:
        if (folder := self._folder / signature(model)).is_dir():
            return folder
        from extraction.encoders.export import export

        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            if not folder.is_dir():
                report(f"Fetching the {model.role} (once)")
                for unfinished in self._folder.glob("tmp*"):
                    shutil.rmtree(unfinished)
                with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                    pretrained = download(model, Path(scratch))
                    for each in (other for other in MODELS if other.name == model.name):
                        if not (self._folder / signature(each)).is_dir():
                            (exported := Path(scratch, "exported")).mkdir()
                            export(pretrained, each.adapter if each.adapter.exists() else None, exported)
                            exported.rename(self._folder / signature(each))
        return folder
