"""The pretrained models, and the adapters that tune them."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

PIECES = "sentencepiece.bpe.model"
WEIGHTS = "model.safetensors"
CONFIG = "config.json"


class Pretrained(NamedTuple):
    """An XLM-R network that is read at its first token. An adapter fits one revision only."""

    role: str
    name: str
    revision: str

    @property
    def adapter(self) -> Path:
        return Path(str(files("extraction.encoders") / "adapters" / f"{self.role}.safetensors"))


ENCODER = Pretrained(
    "encoder", "ibm-granite/granite-embedding-107m-multilingual", "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
)
# Tuning on manuals costs a quarter of the papers that are found across languages, so the library does without it.
UNTUNED_ENCODER = ENCODER._replace(role="untuned-encoder")
RERANKER = Pretrained(
    "reranker", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825"
)
MODELS = (ENCODER, UNTUNED_ENCODER, RERANKER)
