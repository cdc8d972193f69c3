"""One BERT layer, which may be spent on some of the tokens alone."""

from typing import Any

import torch
from torch import Tensor, nn


def run_layer(layer: Any, states: Tensor, filled: Tensor, kept: Tensor | None = None) -> Tensor:
    """Apply transformers' `BertLayer` to `states`, [batch, length, width]. `filled` is false at the padding.

    With `kept`, only those tokens change. The others keep their states, and still give their keys and values.
    """
    attention = layer.attention.self
    own = states if kept is None else states[kept]
    query = attention.query(own)
    if kept is not None:
        query = query.new_zeros(states.shape).index_put((kept,), query)
    heads = (
        part.unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (query, attention.key(states), attention.value(states))
    )
    context = _attend(*heads, mask=filled[:, None, None], dropout=attention.dropout).transpose(1, 2).flatten(2)
    own = layer.attention.output(context if kept is None else context[kept], own)
    own = layer.output(layer.intermediate(own), own)
    return own if kept is None else states.index_put((kept,), own.to(states.dtype))


def _attend(*heads: Tensor, mask: Tensor, dropout: nn.Dropout) -> Tensor:
    """On a CPU in bfloat16, the fused kernel's backward pass is far slower."""
    query, key, value = heads
    if query.is_cuda:
        return nn.functional.scaled_dot_product_attention(query, key, value, mask, dropout.p * dropout.training)
    scores = (query * query.shape[-1] ** -0.5) @ key.transpose(-1, -2)
    return dropout((scores + torch.where(mask, 0.0, -torch.inf).to(scores.dtype)).softmax(dim=-1)) @ value
