"""The settings of the default model."""

from pydantic import Field, PositiveFloat

from kg.settings import Settings


class ExplicitSettings(Settings):
    dimension: int = Field(256, ge=1, le=4096)  # of a set's vector p and a candidate's vector q
    width: int = Field(256, ge=1, le=4096)  # of the set encoder
    hidden: int = Field(512, ge=1, le=8192)  # inside one of its blocks
    blocks: int = Field(2, ge=1, le=16)
    dropout: float = Field(0.15, ge=0, lt=1)
    molecule_prior: float = Field(0, ge=0)  # a pull toward similar molecules, which is imposed and not learned
    balance: float = Field(0.03, ge=0)  # the penalty that keeps attention near the parts' sizes
    linear_penalties: tuple[PositiveFloat, ...] = (3, 10, 30, 100, 300)  # validation picks one; none: no linear term
    hide: float = Field(0.25, gt=0, lt=1)
    epochs: int = Field(26, ge=1)
    patience: int = Field(15, ge=1)
    batch_size: int = Field(512, ge=1)
    learning_rate: float = Field(5e-3, gt=0, le=1)  # AdamW, for the tables
    block_learning_rate: float = Field(3e-3, gt=0, le=1)  # `Whitened`, for the encoder's blocks
    weight_decay: float = Field(0.15, ge=0, le=10)
