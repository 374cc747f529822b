"""How word vectors are trained, with each paper's settings as a preset."""

from dataclasses import asdict, dataclass, replace

from nounbench.errors import NounbenchError, unknown

METHODS = ("skip-gram", "cbow")
LIMITS = {"dimensions": 2000, "window": 100, "epochs": 1000, "negative": 100, "min_count": 10**9}
# Under this many words, the usual minimum count would leave most words without a vector.
SMALL_CORPUS = 200_000
MOST_EPOCHS_WHEN_SMALL = 40


@dataclass(frozen=True)
class VectorSettings:
    """The defaults are word2vec's."""

    method: str = "skip-gram"
    dimensions: int = 100
    window: int = 5
    epochs: int = 5
    negative: int = 5
    sample: float = 1e-3
    min_count: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown("method for word vectors", self.method, METHODS)
        for name, most in LIMITS.items():
            if not 1 <= getattr(self, name) <= most:
                raise NounbenchError(f"{name} is {getattr(self, name)}, but must be from 1 to {most:,}.")
        if not (0 <= self.sample < 1 and 0 <= self.seed < 2**32):
            raise NounbenchError("sample must be from 0 to under 1, and seed from 0 to under 2**32.")


DEFAULT_PRESET = "rcrl"
PRESETS = {
    # Wang et al. (2019), section IV-A, give the method and the dimensions only.
    "rcrl": VectorSettings(dimensions=50),
    # Cordeiro et al. (2016), section 3. They also tried 500 and 750 dimensions.
    "lexicon": VectorSettings("cbow", dimensions=250, window=8, epochs=15, negative=25, sample=1e-6),
}


def choose_settings(preset: str, n_words: int, **overrides: str | float | None) -> VectorSettings:
    """The preset, eased for a small corpus, then the overrides that are not None."""
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    settings = PRESETS[preset]
    if n_words < SMALL_CORPUS:
        epochs = min(MOST_EPOCHS_WHEN_SMALL, settings.epochs * SMALL_CORPUS // max(1, n_words))
        settings = replace(settings, min_count=1, epochs=epochs, sample=VectorSettings.sample)
    for name in overrides.keys() - asdict(settings).keys():
        raise unknown("setting for word vectors", name, asdict(settings))
    given = {name: value for name, value in overrides.items() if value is not None}
    return replace(settings, **given)  # type: ignore[arg-type]
