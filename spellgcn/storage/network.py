"""The shape of a network, as a model folder and a training recipe state it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NetworkConfig:
    """The shape of a SpellGCN. The defaults are the published network."""

    graph_layers: int = 2
    """0 leaves the output embeddings as they are."""
    graph_rank: int | None = None
    """Factor each convolution through this many dimensions, and start it at zero."""
    temperature: float = 3.0
    """β, which divides the attention scores over the graphs."""
    adapter_rank: int | None = None
    """Freeze the encoder and train low-rank adapters of this rank."""
    relation_bias: bool = False
    han_only: bool = False
    """Train the softmax over Han characters, not the whole vocabulary."""
    fold: bool = False
    """See `Vocabulary`."""
    window: int = 178
    """The most characters read at once."""
    slip_head: bool = False
    """Also tell extra, missing and swapped characters."""
    reads_origin: bool = False
    """Take as an input whether the text was typed, spoken or scanned."""
    outside_rows: bool = False
    """Give characters that the encoder lacks their rows from their neighbours in the graphs."""
    sparse_layers: int = 0
    """This many of the last layers, and the heads, read only the tokens that a probe doubts, and their neighbours."""
