"""SpellGCN: BERT, with a classifier whose character rows come from the graph network."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel
from transformers.models.bert.modeling_bert import BertPredictionHeadTransform

from spellgcn.confusion.graph import graph_nodes
from spellgcn.errors import SpellGCNError
from spellgcn.model.adapter import add_adapters
from spellgcn.model.layer import run_layer
from spellgcn.model.outside import OutsideRows
from spellgcn.model.refiner import GraphRefiner
from spellgcn.model.related import Related
from spellgcn.model.token_head import TokenHead
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint
from spellgcn.text.origins import ORIGINS
from spellgcn.text.slips import Slip


class Tables(NamedTuple):
    """What does not depend on the text. Inference computes it once, and training once for each step."""

    outside: Tensor | None
    """The input rows of the characters that the encoder lacks, [n_outside, width]."""
    classifier: Tensor
    """M, [n_outputs, width]."""
    bias: Tensor


class Output(NamedTuple):
    scores: Tensor
    """[n_scored, n_outputs]"""
    scored: Tensor
    """[batch, length]: the wanted tokens that are kept."""
    kept: Tensor
    """[batch, length]: the tokens that went through the sparse layers. The slips of the others mean nothing."""
    doubts: Tensor | None
    """[batch, length]: the probe's log-odds of an error, if the network has a probe."""
    slips: Tensor | None
    """[batch, length, n_slips] logits, if the network has that head."""


class SpellGCN(nn.Module):
    """Scores candidates at a position j as M · z_j + c.

    z is BERT's masked-LM transform of the last encoder state, and c its output bias. M is the embedding table with the
    refined rows of the graphs' characters. With the relation bias, a linear map of z_j gives one more number for each
    way that a candidate can relate to the typed character.
    """

    output_ids: Tensor
    node_ids: Tensor
    node_columns: Tensor
    column_of: Tensor
    han_of: Tensor
    han_columns: Tensor

    def __init__(self, blueprint: Blueprint, *, dropout: float = 0.0) -> None:
        super().__init__()
        self.blueprint = blueprint
        network, vocabulary = blueprint.network, blueprint.vocabulary
        config = BertConfig.from_dict(
            blueprint.architecture | {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        self.head = _Head(config)
        if network.adapter_rank:
            add_adapters(self, network.adapter_rank)
            self.head.bias.requires_grad_(True)

        nodes = graph_nodes(blueprint.graphs) if network.graph_layers else []
        self.refiner = None
        if nodes:
            adjacencies = [graph.adjacency(nodes) for graph in blueprint.graphs]
            self.refiner = GraphRefiner(adjacencies, config.hidden_size, network, dropout)

        self.relations = blueprint.relations
        self.gate = nn.Linear(config.hidden_size, self.relations.n_classes) if network.relation_bias else None
        if self.gate is not None:
            self.related = Related(self.relations)
            nn.init.zeros_(self.gate.weight)
            nn.init.zeros_(self.gate.bias)

        width = config.hidden_size
        self.slips = TokenHead(len(blueprint.slip_layers) * width, len(Slip)) if network.slip_head else None
        self.probe = TokenHead(width, 2) if network.sparse_layers else None
        self.origins = _Origins(config.hidden_size, self.relations.n_classes) if network.reads_origin else None
        self.outside = OutsideRows(blueprint) if blueprint.outside else None

        han_ids = torch.tensor([vocabulary.ids[char] for char in vocabulary.han])
        node_ids = torch.tensor([vocabulary.ids[char] for char in nodes], dtype=torch.long)
        output_ids = han_ids if network.han_only else torch.arange(len(vocabulary.tokens))
        column_of = _inverse(output_ids, len(vocabulary.tokens))
        tables = {
            "output_ids": output_ids,
            "column_of": column_of,  # Token id -> column of the scores, or -1.
            "han_of": _inverse(han_ids, len(column_of)),  # Token id -> index among the Han characters, or -1.
            "han_columns": column_of[han_ids],
            "node_ids": node_ids,
            "node_columns": column_of[node_ids],
        }
        for name, table in tables.items():
            self.register_buffer(name, table, persistent=False)

    def tables(self) -> Tables:
        outside, bias = None, self.head.bias.view(-1)
        if self.outside is not None:
            outside = self.outside(self.bert.embeddings.word_embeddings.weight)
            bias = torch.cat([bias, self.outside.output_bias.expand(len(outside))])
        rows = self._rows(self.output_ids, outside)
        if self.refiner is not None:
            rows = rows.index_copy(0, self.node_columns, self.refiner(self._rows(self.node_ids, outside)))
        return Tables(outside, rows, bias[self.output_ids])

    def forward(
        self,
        ids: Tensor,
        wanted: Tensor,
        origins: Tensor | None = None,
        tables: Tables | None = None,
        pick: Callable[[Tensor], Tensor] | None = None,
        n_frozen: int = 0,
    ) -> Output:
        """Read `ids`, [batch, length], and score the positions at which `wanted` is true.

        `origins`, [batch], holds indices into `ORIGINS`. The default is typing.
        `pick` says which tokens are in doubt, given the probe's log-odds. Without it, every token is kept.
        No gradient reaches the first `n_frozen` layers.
        """
        tables = tables or self.tables()
        origins = torch.zeros_like(ids[:, 0]) if origins is None else origins
        embedded = self._rows(ids, tables.outside)
        if self.origins is not None:
            embedded = embedded + _of_origin(self.origins.embeddings, origins)[:, None]
        filled = kept = ids != self.blueprint.vocabulary.pad
        states, doubts = [self.bert.embeddings(inputs_embeds=embedded)], None
        layers, n_dense = self.bert.encoder.layer, self.blueprint.dense_layers
        for index, layer in enumerate(layers[:n_dense]):
            with torch.no_grad() if index < n_frozen else nullcontext():
                states.append(run_layer(layer, states[-1], filled))
        if self.probe is not None:
            doubts = self.probe(states[-1], ids).diff().squeeze(-1)
            if pick:
                doubted = pick(doubts.detach())
                kept = filled & (doubted | doubted.roll(1, dims=1) | doubted.roll(-1, dims=1))
        for layer in layers[n_dense:]:
            states.append(run_layer(layer, states[-1], filled, kept))
        scored, slips = wanted & kept, None
        scores = self._score(states[-1][scored], ids[scored], origins[:, None].expand_as(ids)[scored], tables)
        if self.slips is not None:
            slips = self.slips(torch.cat([states[layer] for layer in self.blueprint.slip_layers], -1), ids)
        return Output(scores, scored, kept, doubts, slips)

    def _rows(self, ids: Tensor, outside: Tensor | None) -> Tensor:
        embeddings = self.bert.embeddings.word_embeddings
        if outside is None:
            return embeddings(ids)
        is_outside = ids >= embeddings.num_embeddings
        rows = embeddings(ids.masked_fill(is_outside, 0))
        return rows.index_put((is_outside,), outside[ids[is_outside] - embeddings.num_embeddings])

    def _score(self, states: Tensor, typed: Tensor, origins: Tensor, tables: Tables) -> Tensor:
        transformed = self.head.transform(states)
        scores = (transformed @ tables.classifier.T).float().add_(tables.bias)
        if self.gate is None:
            return scores
        rows, candidates, classes = self.related(self.han_of[typed])
        with torch.autocast(typed.device.type, enabled=False):
            gates = self.gate(transformed.float())
        if self.origins is not None:
            gates = gates + _of_origin(self.origins.gate_bias, origins)
        biases = gates.flatten().gather(0, rows * self.relations.n_classes + classes)
        places = rows * scores.shape[1] + self.han_columns[candidates]
        return scores.flatten().scatter_add(0, places, biases).view_as(scores)

    def stored_parameters(self) -> dict[str, nn.Parameter]:
        """The parameters under their names in a model folder, which are BERT's own."""
        return {_stored_name(name): parameter for name, parameter in self.named_parameters()}

    def load_weights(self, weights: Weights) -> set[str]:
        """Copy `weights` in, and return the names of the parameters that they don't cover."""
        parameters = self.stored_parameters()
        for name, array in weights.items():
            if name not in parameters or parameters[name].shape != array.shape:
                raise SpellGCNError(f"The weight {name} does not fit the network. Is config.json from the same model?")
            parameters[name].data.copy_(torch.from_numpy(array))
        return parameters.keys() - weights.keys()

    def export_weights(self, names: Collection[str]) -> dict[str, Tensor]:
        parameters = self.stored_parameters()
        return {name: parameters[name].detach().cpu().contiguous() for name in names}


class _Head(nn.Module):
    """BERT's masked-LM head, less the output matrix."""

    def __init__(self, config: BertConfig) -> None:
        super().__init__()
        self.transform = BertPredictionHeadTransform(config)
        self.bias = nn.Parameter(torch.zeros(config.vocab_size))


class _Origins(nn.Module):
    """What each origin but typing adds to the input embeddings, and to the relation bias."""

    def __init__(self, width: int, n_classes: int) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.zeros(len(ORIGINS) - 1, width))
        self.gate_bias = nn.Parameter(torch.zeros(len(ORIGINS) - 1, n_classes))


def _of_origin(rows: Tensor, origins: Tensor) -> Tensor:
    return nn.functional.pad(rows, (0, 0, 1, 0)).index_select(0, origins)


def _stored_name(name: str) -> str:
    return name.replace("head.", "cls.predictions.", 1) if name.startswith("head.") else name


def _inverse(ids: Tensor, size: int) -> Tensor:
    return torch.full((size,), -1).index_copy(0, ids, torch.arange(len(ids)))
