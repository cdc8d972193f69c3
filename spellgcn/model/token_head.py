"""A small classifier of tokens. One tells extra, missing and swapped characters, and one is the probe."""

import torch
from torch import Tensor, nn

from spellgcn.text.slips import REPEAT_DISTANCES, repeats

HIDDEN_WIDTH = 256
_ERROR_LOG_ODDS = -5.0


class TokenHead(nn.Module):
    """Compute gelu(A·x[i-1] + B·x[i] + C·x[i+1] + D·r[i] + b)·E + c: [batch, length, width] -> [..., n_classes].

    r says which nearby tokens equal token i. BERT hardly shows that, and it is the whole of a doubling.
    """

    def __init__(self, width: int, n_classes: int) -> None:
        """The first class is that of a token with no error."""
        super().__init__()
        self.states = nn.Linear(width, 3 * HIDDEN_WIDTH, bias=False)
        self.repeats = nn.Linear(len(REPEAT_DISTANCES), HIDDEN_WIDTH)
        self.output = nn.Linear(HIDDEN_WIDTH, n_classes)
        nn.init.uniform_(self.repeats.weight, -1, 1)
        nn.init.zeros_(self.output.weight)
        self.output.bias.data.fill_(_ERROR_LOG_ODDS)[0] = 0

    def forward(self, states: Tensor, ids: Tensor) -> Tensor:
        """The logits at the first and last position, which hold `[CLS]` and `[SEP]` or padding, mean nothing."""
        before, own, after = self.states(states).chunk(3, dim=-1)
        repeated = self.repeats(torch.from_numpy(repeats(ids.cpu().numpy())).to(states.device))
        hidden = nn.functional.gelu(before.roll(1, dims=1) + own + after.roll(-1, dims=1) + repeated)
        with torch.autocast(states.device.type, enabled=False):
            return self.output(hidden.float())
