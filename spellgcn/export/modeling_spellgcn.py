"""BERT's masked LM with SpellGCN's relation bias. An exported folder holds this file, so it needs no SpellGCN."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertForMaskedLM
from transformers.modeling_outputs import MaskedLMOutput


class SpellGCNForMaskedLM(BertForMaskedLM):
    """Adds to each candidate's score a bias for its relation to the typed character.

    `relation_row` maps a token to its row of `relation_classes`, which gives each token's class. Class 0 has no bias.
    """

    def __init__(self, config: BertConfig) -> None:
        super().__init__(config)
        self.gate = nn.Linear(config.hidden_size, config.n_relation_classes)
        self.relation_row = nn.Buffer(torch.zeros(config.vocab_size, dtype=torch.long))
        kind = torch.uint8 if config.n_relation_classes <= 256 else torch.int16
        self.relation_classes = nn.Buffer(torch.zeros(config.n_relation_rows, config.n_relation_rows, dtype=kind))
        self.post_init()

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **options: Any) -> MaskedLMOutput:
        states = self.bert(input_ids, attention_mask=attention_mask, **options)[0]
        transformed = self.cls.predictions.transform(states)
        classes = self.relation_classes[self.relation_row[input_ids]].long().index_select(-1, self.relation_row)
        biases = self.gate(transformed).gather(-1, classes) * (classes > 0)
        return MaskedLMOutput(logits=self.cls.predictions.decoder(transformed) + biases)
