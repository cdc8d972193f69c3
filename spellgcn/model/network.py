"""SpellGCN: BERT, with a classifier whose character rows come from the graph network."""

from collections.abc import Collection

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel
from transformers.models.bert.modeling_bert import BertPredictionHeadTransform

from spellgcn.confusion.graph import graph_nodes
from spellgcn.errors import SpellGCNError
from spellgcn.model.adapter import add_adapters
from spellgcn.model.refiner import GraphRefiner
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint

SCREEN_WIDTH = 96
_ERROR_LOG_ODDS = -3.5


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
            blueprint.architecture | {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout},
            attn_implementation="eager",  # On a CPU in bfloat16, the fused kernel's backward pass is far slower.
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
            nn.init.zeros_(self.gate.weight)
            nn.init.zeros_(self.gate.bias)

        self.screens = nn.ModuleList(_Screen(config.hidden_size) for _ in network.screen_layers)

        han_ids = torch.tensor([vocabulary.ids[char] for char in vocabulary.han])
        node_ids = torch.tensor([vocabulary.ids[char] for char in nodes], dtype=torch.long)
        output_ids = han_ids if network.han_only else torch.arange(config.vocab_size)
        column_of = _inverse(output_ids, config.vocab_size)
        tables = {
            "output_ids": output_ids,
            "column_of": column_of,  # Token id -> column of the scores, or -1.
            "han_of": _inverse(han_ids, config.vocab_size),  # Token id -> index among the Han characters, or -1.
            "han_columns": column_of[han_ids],
            "node_ids": node_ids,
            "node_columns": column_of[node_ids],
        }
        for name, table in tables.items():
            self.register_buffer(name, table, persistent=False)

    def classifier(self) -> Tensor:
        """M, [n_outputs, width]. It does not depend on the text, so inference computes it once."""
        embeddings = self.bert.embeddings.word_embeddings.weight
        rows = embeddings[self.output_ids]
        if self.refiner is None:
            return rows
        return rows.index_copy(0, self.node_columns, self.refiner(embeddings[self.node_ids]))

    def forward(self, ids: Tensor, wanted: Tensor, classifier: Tensor | None = None) -> Tensor:
        """Score the positions of `ids`, [batch, length], at which `wanted` is true: [n_wanted, n_outputs]."""
        return self._score(self._encode(ids)[-1][wanted], ids[wanted], classifier)

    def score_and_screen(self, ids: Tensor, wanted: Tensor, classifier: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The scores, and from each screen the log-odds that the characters are wrong, [n_wanted]."""
        states = self._encode(ids)
        screens = zip(self.screens, self.blueprint.network.screen_layers, strict=True)
        odds = [screen(states[layer])[wanted].float() for screen, layer in screens]
        return self._score(states[-1][wanted], ids[wanted], classifier), odds

    def _encode(self, ids: Tensor) -> tuple[Tensor, ...]:
        """The embeddings, and then the states after each layer."""
        mask = ids != self.blueprint.vocabulary.pad
        return self.bert(ids, attention_mask=mask, output_hidden_states=True).hidden_states

    def _score(self, states: Tensor, typed: Tensor, classifier: Tensor | None) -> Tensor:
        transformed = self.head.transform(states)
        classifier = self.classifier() if classifier is None else classifier
        scores = (transformed @ classifier.T).float().add_(self.head.bias[self.output_ids])
        if self.gate is None:
            return scores
        related = self.relations.related(self.han_of[typed].cpu().numpy())
        rows, candidates, classes = (torch.from_numpy(part).to(typed.device) for part in related)
        with torch.autocast(typed.device.type, enabled=False):
            biases = self.gate(transformed.float()).flatten().gather(0, rows * self.relations.n_classes + classes)
        return scores.put_(rows * scores.shape[1] + self.han_columns[candidates], biases, accumulate=True)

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


class _Screen(nn.Module):
    """The log-odds that each character is wrong: [..., width] -> [...]."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(width, SCREEN_WIDTH), nn.Linear(SCREEN_WIDTH, 1)
        nn.init.constant_(self.output.bias, _ERROR_LOG_ODDS)

    def forward(self, states: Tensor) -> Tensor:
        return self.output(self.hidden(states).relu())[..., 0]


def _stored_name(name: str) -> str:
    return name.replace("head.", "cls.predictions.", 1) if name.startswith("head.") else name


def _inverse(ids: Tensor, size: int) -> Tensor:
    return torch.full((size,), -1).index_copy(0, ids, torch.arange(len(ids)))
