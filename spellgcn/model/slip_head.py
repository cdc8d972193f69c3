"""The head that tells extra, missing and swapped characters."""

import torch
from torch import Tensor, nn

from spellgcn.text.slips import REPEAT_DISTANCES, Slip, repeats

HIDDEN_WIDTH = 256
_SLIP_LOG_ODDS = -5.0


class SlipHead(nn.Module):
    """Compute gelu(A·x[i-1] + B·x[i] + C·x[i+1] + D·r[i] + b)·E + c: [batch, length, width] -> [..., n_slips].

    r says which nearby tokens equal token i. BERT hardly shows that, and it is the whole of a doubling.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.states = nn.Linear(width, 3 * HIDDEN_WIDTH, bias=False)
        self.repeats = nn.Linear(len(REPEAT_DISTANCES), HIDDEN_WIDTH)
        self.output = nn.Linear(HIDDEN_WIDTH, len(Slip))
        nn.init.uniform_(self.repeats.weight, -1, 1)
        nn.init.zeros_(self.output.weight)
        self.output.bias.data.fill_(_SLIP_LOG_ODDS)[Slip.NONE] = 0

    def forward(self, states: Tensor, ids: Tensor) -> Tensor:
        """The logits at the first and last position, which hold `[CLS]` and `[SEP]` or padding, mean nothing."""
        before, own, after = self.states(states).chunk(3, dim=-1)
        repeated = self.repeats(torch.from_numpy(repeats(ids.cpu().numpy())).to(states.device))
        hidden = nn.functional.gelu(before.roll(1, dims=1) + own + after.roll(-1, dims=1) + repeated)
        with torch.autocast(states.device.type, enabled=False):
            return self.output(hidden.float())
