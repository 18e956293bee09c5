"""The settings of a run that are no part of the saved model."""

from dataclasses import dataclass

from gistgraph.errors import require


@dataclass(frozen=True, kw_only=True)
class TrainerSettings:
    """The defaults are section 4.2 of Yasunaga et al. 2017."""

    accelerator: str = "auto"
    devices: int = 1
    """More than one trains under DDP."""
    nodes: int = 1
    max_steps: int = 1000
    batch_size: int = 1
    learning_rate: float = 1e-3
    clip: float = 1.0
    validate_every: int = 10
    patience: int = 10
    """Validations without improvement before training stops."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            require(isinstance(value, str) or value > 0, f"trainer.{name} must be above 0")


@dataclass(frozen=True, kw_only=True)
class EmbeddingSettings:
    source: str = "trained"
    """`trained` on the training clusters, a word2vec or GloVe `file`, or a `download` by gensim."""
    path: str | None = None
    """The file, or the name that gensim's downloader knows."""
    size: int = 300
    epochs: int = 5
    min_count: int = 3
    common_words: int = 30_000
    """How many of a file's first words are kept beside those of the training clusters."""

    def __post_init__(self) -> None:
        require(self.source in ("trained", "file", "download"), "embeddings.source must be trained, file or download")
        require(self.source == "trained" or bool(self.path), "these word vectors need embeddings.path")
        require(self.source != "trained" or not self.path, "embeddings.path needs embeddings=file")
        require(min(self.size, self.epochs, self.min_count) >= 1, "embeddings.size, epochs and min_count start at 1")


@dataclass(frozen=True, kw_only=True)
class LoggerSettings:
    mode: str = "auto"
    """`auto` is WANDB_MODE if set, otherwise online only for a user who is logged in."""
    project: str = "gistgraph"
    entity: str | None = None
    group: str | None = None
    """A sweep's jobs share their folder's name unless this is set."""
    text: bool = False
    """Give W&B the summaries, topic words and vocabulary of any corpus, not only of the bundled sample."""

    def __post_init__(self) -> None:
        modes = ("auto", "online", "offline", "disabled")
        require(self.mode in modes, f"logger.mode must be one of {', '.join(modes)}")
