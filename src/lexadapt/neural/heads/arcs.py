"""The head that finds each word's head in its sentence. `arcs_numpy` is its twin."""

import torch
from torch import nn
from torch.nn import functional

from lexadapt.corpus.layer_names import MISSING
from lexadapt.neural.batches import Batch
from lexadapt.neural.heads.arcs_numpy import ARC_WIDTH, FARTHEST
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.modules import keep


class ArcHead(nn.Module):
    """An arc scores as the product of its two words' states, plus a score for their distance."""

    targets: torch.Tensor

    def __init__(self, width: int, gold: Gold) -> None:
        super().__init__()
        keep(self, targets=gold.targets)
        # A word as a dependent and as a head: first for the arc, then for its relation.
        self.roles = nn.Linear(width, 4 * ARC_WIDTH)
        self.distances = nn.Linear(width, 2 * FARTHEST + 1)

    def forward(self, inputs: torch.Tensor, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """Takes words × width. Returns the logits, as words × the positions at which a head may
        stand; and each place's two roles for a relation. A root is scored as its own head."""
        places, (positions, sentences) = batch.places(), batch.tokens.shape
        roles = batch.on_grid(self.roles(inputs))  # places × 4 ARC_WIDTH
        as_dependent, as_head, for_relation = roles.split([ARC_WIDTH, ARC_WIDTH, 2 * ARC_WIDTH], 1)
        grid = (positions, sentences, ARC_WIDTH)
        # Dependents × sentences × heads.
        pairs = torch.einsum("dsw,hsw->dsh", as_dependent.view(grid), as_head.view(grid))
        distances = torch.arange(positions, device=places.device) - (places // sentences)[:, None]
        by_distance = self.distances(inputs).gather(
            1, distances.clamp(-FARTHEST, FARTHEST) + FARTHEST
        )
        logits = pairs.flatten(0, 1).index_select(0, places) / ARC_WIDTH**0.5 + by_distance
        is_no_word = (batch.tokens < 0).T[places % sentences]
        return logits.masked_fill(is_no_word, -torch.inf), for_relation

    def loss(self, inputs: torch.Tensor, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the loss, and each word's gold arc, as words × ARC_WIDTH."""
        logits, for_relation = self(inputs, batch)
        places, sentences, heads = batch.places(), len(batch.lengths), self.targets[batch.words()]
        heads = torch.where(heads == 0, places // sentences, heads)
        below, above = for_relation.split(ARC_WIDTH, dim=1)
        at_heads = heads.clamp(min=0) * sentences + places % sentences
        arcs = below.index_select(0, places) + above.index_select(0, at_heads)
        return functional.cross_entropy(logits, heads, ignore_index=MISSING), arcs.relu()
