"""Every hyperparameter, with the RCRL paper's value as the default wherever it gives one."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from nounbench.errors import NounbenchError, unknown
from nounbench.rcrl.features.formulas import FeatureSettings

_PAPER = FeatureSettings()
MOST_STEPS_WALKED = 50_000_000


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    k: int = Field(_PAPER.k, description="Sentences retrieved for a query")
    r_a: int = Field(_PAPER.r_a, description="Auxiliary patterns that count as sure evidence")
    r_v: int = Field(_PAPER.r_v, description="So many linking verbs, so many times each, are sure evidence")
    r_c: int = Field(_PAPER.r_c, description="Sentences with the head alone that count as sure evidence")
    tau: int = Field(_PAPER.tau, description="Neighbours averaged in an expanded feature")
    p: int = Field(_PAPER.p, description="Neighbours tried for the modifier; half as many for the head")
    parser: bool = Field(_PAPER.parser, description="Take linking verbs from dependency paths")

    d: int = Field(50, ge=1, le=1000, description="Dimensions of each representation and of the hidden layer")
    gamma: float = Field(0.8, ge=0, le=1, description="Weight of an edge to an unlabelled compound")
    walks: int = Field(5000, ge=1, description="Random walks")
    walk_length: int = Field(100, ge=2, description="Compounds in a walk")
    window: int = Field(5, ge=1, le=1000, description="The paper's l: how far along a walk neighbours lie")
    walk_weight: float = Field(
        0.1, ge=0, le=1000, description="The paper's lambda: weight of the walks' loss"
    )
    alpha: Literal["exponential", "linear", "printed"] = Field(
        "exponential", description="How the gap between two cosines becomes an edge's weight"
    )
    alpha_width: float = Field(0.05, ge=0.005, description="The gap at which that weight falls to 1/e")
    negatives: int = Field(5, ge=1, le=100, description="Negative samples for each pair of neighbours")
    steps: int = Field(200, ge=1, le=100_000, description="Steps of the optimiser; the walks are shared out")
    learning_rate: float = Field(0.02, gt=0, le=1, description="Adam's first rate, which falls to zero")
    penalty: float = Field(1.0, ge=0, le=1e6, description="Strength of the prior that keeps weights small")

    svm_c: float = Field(1.0, gt=0, le=1e4, description="The support vector machines' C")
    modifier_weight: float = Field(0.5, ge=0, le=1, description="The modifier's share of Salehi's score")
    encoder: str = Field("", description="Encoders for rcrl-plus: hub names or folders, with commas between")

    @classmethod
    def given(cls, values: Mapping[str, Any] | None = None) -> "Settings":
        """The defaults, changed by values that may be text, as they are on a command line."""
        values = {name.replace("-", "_"): value for name, value in (values or {}).items()}
        for name in values.keys() - cls.model_fields.keys():
            raise unknown("model setting", name, cls.model_fields)
        try:
            settings = cls(**values)
        except ValidationError as error:
            fault = error.errors()[0]
            raise NounbenchError(f"{fault['loc'][0]} cannot be {fault['input']}. {fault['msg']}.") from None
        settings.features()
        if settings.walks * settings.walk_length > MOST_STEPS_WALKED:
            raise NounbenchError(f"walks times walk_length may be {MOST_STEPS_WALKED:,} at most. Lower one.")
        return settings

    def features(self) -> FeatureSettings:
        return FeatureSettings(**{name: getattr(self, name) for name in vars(_PAPER)})

    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)
