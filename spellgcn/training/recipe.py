"""The settings of a training run, and the two named sets of them."""

from dataclasses import dataclass, field
from typing import Literal

from spellgcn.errors import SpellGCNError
from spellgcn.storage.network import NetworkConfig

DEFAULT_ENCODER = "google-bert/bert-base-chinese"


@dataclass(frozen=True)
class Recipe:
    """The defaults are the reference implementation's. Vary a named recipe with `dataclasses.replace`."""

    network: NetworkConfig = field(default_factory=NetworkConfig)
    epochs: float = 10
    """Passes over the pairs and the documents. They are spread evenly among the prose."""
    prose_epochs: float = 1
    prose_limit: int | None = None
    """A pass draws at most this many characters from each prose file."""
    batch_size: int = 32
    batch_tokens: int | None = None
    """If set, a batch holds sentences of like length, up to this many characters, and `batch_size` is unused."""
    learning_rate: float | None = None
    """The peak. The default is `fresh_learning_rate`, and a sixth of that for a run that continues a model."""
    fresh_learning_rate: float = 5e-5
    warmup_share: float = 0.1
    weight_decay: float = 0.01
    bias_correction: bool = False
    """BERT's own Adam has none."""
    dropout: float = 0.1
    corruption_rate: float = 0.04
    """The share of Han characters in prose that are made wrong."""
    pair_corruption_rate: float = 0.0
    """The same for the correct characters of pairs."""
    recorded_rate: float = 0.0
    """How many of the real errors of the pairs and documents are repeated, for each character of prose."""
    homophone_rate: float = 0.0
    """The share of the words in prose with a close rival, such as 权利 and 权力, that are also typed as that rival."""
    slip_rate: float = 0.0
    """Tries at an extra, missing or swapped character, for each Han character of prose. About half of them take."""
    particle_rate: float = 0.0
    """The share of the particles 地 and 得 in prose that are written as 的."""
    doubted_particle_weight: float = 1.0
    """The loss's weight where the text has 的 and the network prefers 地 or 得. The text is often wrong there.

    It does not apply to documents, in which such errors are labelled."""
    speech_share: float = 0.0
    ocr_share: float = 0.0
    """The shares of prose passages that get a speech recogniser's errors and a scanner's, and not a typist's."""
    short_share: float = 0.0
    """The share of typed passages that are cut down to a clause or two, like headings and table cells."""
    name_rate: float = 0.0
    """The share of personal names that are respelt in both source and target."""
    mask_rate: float = 0.0
    """The share of correct Han characters that are masked."""
    clean_share: float = 0.0
    """The share of sentences that are shown with no error at all."""
    ranker: bool = False
    """Fit the ranker and choose the threshold on the validation split. Otherwise decode by arg-max."""
    threshold: float | None = None
    """The model's default threshold, in place of the one with the best validation F1."""
    validation_share: float = 0.05
    validate_every: int = 500
    """In steps. The last step is always validated."""
    precision: Literal["auto", "float32", "bfloat16"] = "float32"
    """`auto` mixes in bfloat16 where the hardware has instructions for it. Other x86 CPUs pass gradients in int8."""
    seed: int = 0

    def __post_init__(self) -> None:
        rates = "corruption_rate", "pair_corruption_rate", "recorded_rate", "homophone_rate", "name_rate", "mask_rate"
        shares = "speech_share", "ocr_share", "short_share", "clean_share", "warmup_share"
        for name in (*rates, *shares, "slip_rate", "particle_rate", "doubted_particle_weight", "dropout"):
            self._require(name, 0 <= getattr(self, name) <= 1, "from 0 to 1")
        for name in ("epochs", "prose_epochs", "seed", "weight_decay"):
            self._require(name, 0 <= getattr(self, name) < 1e12, "0 or more")
        for name in ("batch_size", "batch_tokens", "prose_limit", "learning_rate", "validate_every"):
            self._require(name, getattr(self, name) is None or 0 < getattr(self, name) < 1e12, "more than 0")
        self._require("threshold", 0 <= (self.threshold or 0) <= 1, "from 0 to 1")
        self._require("validation_share", 0 < self.validation_share < 1, "between 0 and 1")
        self._require("ocr_share", self.speech_share + self.ocr_share <= 1, "at most 1 less the speech share")

    def peak_rate(self, *, continues: bool) -> float:
        return self.learning_rate or self.fresh_learning_rate / (6 if continues else 1)

    def _require(self, name: str, holds: bool, rule: str) -> None:
        if not holds:
            raise SpellGCNError(f"The {name.replace('_', ' ')} must be {rule}, not {getattr(self, name)}.")


RECIPES = {
    "paper": Recipe(),
    "adapter": Recipe(
        network=NetworkConfig(
            graph_layers=1,
            graph_rank=48,
            adapter_rank=48,
            relation_bias=True,
            han_only=True,
            fold=True,
            window=126,
            slip_head=True,
            reads_origin=True,
            outside_rows=True,
            sparse_layers=4,
        ),
        epochs=2,
        batch_tokens=1024,
        fresh_learning_rate=6e-4,
        warmup_share=0.02,
        bias_correction=True,
        dropout=0.0,
        pair_corruption_rate=0.005,
        corruption_rate=0.006,
        recorded_rate=0.014,
        homophone_rate=0.02,
        slip_rate=0.018,
        particle_rate=0.1,
        doubted_particle_weight=0.1,
        speech_share=0.1,
        ocr_share=0.2,
        short_share=0.1,
        name_rate=0.4,
        mask_rate=0.035,
        clean_share=0.05,
        ranker=True,
        validation_share=0.12,
        precision="auto",
    ),
}
