"""BERT's masked LM with SpellGCN's relation bias. An exported folder holds this file, so it needs no SpellGCN."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertForMaskedLM
from transformers.modeling_outputs import MaskedLMOutput


class SpellGCNConfig(BertConfig):
    """A type of its own, so that the Auto classes ask for this file instead of building a plain BERT."""

    model_type = "spellgcn"


class SpellGCNForMaskedLM(BertForMaskedLM):
    """Adds to each candidate's score a bias for its relation to the typed character.

    `relation_row` maps a token to its row of `relation_classes`, which gives each token's class. Class 0 has no bias.
    The decoder's last rows give the classes' biases. So `BertForMaskedLM`, which would drop them and change most
    correct sentences, refuses these weights.
    """

    config_class = SpellGCNConfig

    def __init__(self, config: SpellGCNConfig) -> None:
        super().__init__(config)
        self.cls.predictions.decoder = nn.Linear(config.hidden_size, config.vocab_size + config.n_relation_classes)
        self.relation_row = nn.Buffer(torch.zeros(config.vocab_size, dtype=torch.long))
        kind = torch.uint8 if config.n_relation_classes <= 256 else torch.int16
        self.relation_classes = nn.Buffer(torch.zeros(config.n_relation_rows, config.n_relation_rows, dtype=kind))
        self.post_init()

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **options: Any) -> MaskedLMOutput:
        states = self.bert(input_ids, attention_mask=attention_mask, **options)[0]
        scores, gates = self.cls(states).split([self.config.vocab_size, self.config.n_relation_classes], dim=-1)
        classes = self.relation_classes[self.relation_row[input_ids]].long().index_select(-1, self.relation_row)
        return MaskedLMOutput(logits=scores + gates.gather(-1, classes) * (classes > 0))
