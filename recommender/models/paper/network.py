"""The paper's network: a set encoder, a memory, a relation encoder and a score function."""

import torch
from torch import nn
from torch.nn import functional

from recommender.models.base import Tensors
from recommender.models.neural import Network
from recommender.models.paper.encoders import EMBEDDING_STD, RelationEncoder, SetEncoder, Slots
from recommender.models.paper.expansion import PairVectors, Relations
from recommender.models.paper.settings import NetworkSettings, ScoreFunction
from recommender.training.batches import Bags

_TINY = 1e-12  # the least squared length


def plain_score(function: ScoreFunction, p: torch.Tensor, q: torch.Tensor, r: torch.Tensor | None) -> torch.Tensor:
    """The functions of Figure 2, along the last axis. With no r, its term is left out."""
    if function == "cosine":  # equation 4
        return _cosine(p, q) if r is None else _cosine(p, q) + _cosine(p + q, r)
    return -_square(p - q if r is None else p + r - q).sqrt()


def _cosine(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    return (a * b).sum(-1) * torch.rsqrt(_square(a) * _square(b))


def _square(a: torch.Tensor) -> torch.Tensor:
    return (a * a).sum(-1) + _TINY


class Irrm(Network):
    """The network without a relation encoder. Its subclasses add one, with a memory."""

    def __init__(self, settings: NetworkSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        self.encoder = SetEncoder(self.row_count, settings.dimension, settings.hidden)
        self.relation: RelationEncoder | None = None

    def slots(self, sets: Bags, candidates: torch.Tensor) -> Slots:
        raise NotImplementedError

    def forward(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """Training scores, Batch x Pos x (1 + Neg). Negatives take their positive's relation vector (section 4.4)."""
        p, q = self.encoder(sets, candidates, self.rows)
        r = self._plain_relations(p, q[:, :, 0], sets, candidates[:, :, 0])
        return plain_score(self.settings.score, p[:, None, None], q, None if r is None else r[:, :, None])

    def plain_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """`all_scores` as the paper writes it, through sets x candidates x d tensors."""
        p, q = self.encoder(sets, candidates, self.rows)
        return plain_score(self.settings.score, p[:, None], q, self._plain_relations(p, q, sets, candidates))

    def all_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        p, q = self.encoder(sets, candidates, self.rows)
        r = None
        if self.relation is not None and self.settings.score != "distance":
            r = Relations(self.relation, p, q, self.slots(sets, candidates))
        if self.settings.score != "cosine":
            gap = PairVectors(p, -q)
            square = gap.dot(gap) if r is None else gap.dot(gap) + 2 * r.dot(gap) + r.square()
            return -square.clamp(min=_TINY).sqrt()
        likeness = functional.normalize(p) @ functional.normalize(q).T
        joint = PairVectors(p, q)
        return likeness if r is None else torch.addcmul(likeness, r.dot(joint), _per_length(joint, r))

    def _plain_relations(
        self, p: torch.Tensor, q: torch.Tensor, sets: Bags, candidates: torch.Tensor
    ) -> torch.Tensor | None:
        if self.relation is None or self.settings.score == "distance":
            return None
        return self.relation(p, q, self.slots(sets, candidates))


class ImplicitIrrm(Irrm):
    """Keys and values are learned."""

    def __init__(self, settings: NetworkSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        self.relation = RelationEncoder(settings.dimension, settings.dimension)
        shape = (int(fixed["slot_count"]), settings.dimension)
        self.keys = nn.Parameter(EMBEDDING_STD * torch.randn(shape))
        self.values = nn.Parameter(EMBEDDING_STD * torch.randn(shape))

    def slots(self, sets: Bags, candidates: torch.Tensor) -> Slots:
        nothing = self.keys.new_zeros(1, self.keys.shape[1])
        return Slots(self.keys, self.values, nothing, nothing, nothing[:, :1] + 1)


class ExplicitIrrm(Irrm):
    """Keys and values come from TransE, and are frozen."""

    relation: RelationEncoder
    relations: torch.Tensor  # N x k: l
    entities: torch.Tensor  # ingredients x k: e

    def __init__(self, settings: NetworkSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        self.relation = RelationEncoder(settings.dimension, fixed["relations"].shape[1])

    def slots(self, sets: Bags, candidates: torch.Tensor) -> Slots:
        # Equation 1: the keys are the l. Equations 2 and 3: value j is the sum of e + l_j over the M + 1 ingredients.
        of_candidate = functional.embedding(candidates, self.entities)
        return Slots(self.relations, self.relations, sets.sum(self.entities), of_candidate, sets.sizes + 1)

    def reasons(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """The attention, then what each slot's l adds to the second cosine of equation 4: sets x 2N x candidates."""
        p, q = self.encoder(sets, candidates, self.rows)
        joint, r = PairVectors(p, q), Relations(self.relation, p, q, self.slots(sets, candidates))
        return torch.cat([r.attention, r.dot_by_slot(joint) * _per_length(joint, r)]).transpose(0, 1)


def _per_length(joint: PairVectors, r: Relations) -> torch.Tensor:
    return torch.rsqrt((joint.dot(joint) * r.square()).clamp(min=_TINY))
