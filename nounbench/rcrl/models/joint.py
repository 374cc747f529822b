"""The models that are RCRL's network: RCRL itself, its ablation RRL, and King and Cook's classifier."""

import numpy as np

from nounbench.corpus.vectors.stored import unit_rows
from nounbench.rcrl.inputs import Inputs
from nounbench.rcrl.models.base import Lesson, Model, Needs, Weights, prefixed, standardised, under
from nounbench.rcrl.task import Batch, Prediction, Task

_NETWORK = "network."


class RCRL(Model):
    name = "rcrl"
    summary = "The paper's model: pattern features and label-sensitive walks, trained jointly"
    needs = Needs.CORPUS
    walks = True
    strictness = 6.0  # multiplies the setting `penalty`

    def batch(self, weights: Weights, inputs: Inputs) -> Batch:
        """The network also gets the cosine itself, and is told which vectors are missing."""
        features = inputs.features
        patterns = standardised(features.patterns, weights, "patterns")
        direct = standardised(np.c_[features.cosine, features.missing], weights, "direct")
        return Batch(patterns, direct, features.cosine, np.empty((len(inputs), 0)))

    def fit(self, lesson: Lesson) -> Weights:
        weights: Weights = {}
        return self.fit_network(lesson, weights, self.batch(weights, lesson.labelled))

    def fit_network(self, lesson: Lesson, weights: Weights, batch: Batch) -> Weights:
        from nounbench.rcrl import network

        task, targets, settings = lesson.task, lesson.targets, lesson.labelled.sources.settings
        if task.is_score:
            weights["centre"], weights["spread"] = targets.mean(axis=0), targets.std(axis=0) + 0.1
            weights["error"] = task.error_size(weights["centre"], targets)
            targets = (targets - weights["centre"]) / weights["spread"]

        def with_network(learned: Weights) -> Weights:
            return weights | prefixed(learned, _NETWORK)

        learned = network.train(
            self._scaled(task, weights, batch),
            targets,
            task.classes(lesson.targets),
            lesson.unlabelled.features.cosine if self.walks else np.empty(0),
            regression=task.is_score,
            penalty=self.strictness * settings.penalty,
            settings=settings,
            seed=lesson.seed,
            checkpoint=lambda step, losses, learned: lesson.checkpoint(step, losses, with_network(learned)),
        )
        fitted = with_network(learned)
        if task.is_score:
            fitted["error"] = task.error_size(self._answer(task, fitted, batch).answers, lesson.targets)
        return fitted

    def predict(self, task: Task, weights: Weights, inputs: Inputs) -> Prediction:
        return self._answer(task, weights, self.batch(weights, inputs))

    def _scaled(self, task: Task, weights: Weights, batch: Batch) -> Batch:
        if task.is_score and batch.estimates.size:
            return batch._replace(estimates=(batch.estimates - weights["centre"]) / weights["spread"])
        return batch

    def _answer(self, task: Task, weights: Weights, batch: Batch) -> Prediction:
        from scipy.special import softmax

        from nounbench.rcrl import network

        outputs = network.run(under(weights, _NETWORK), self._scaled(task, weights, batch))
        if task.is_score:
            return task.from_scores(weights["centre"] + weights["spread"] * outputs, weights["error"][-1])
        return task.from_probabilities(softmax(outputs, axis=1))


class RRL(RCRL):
    name = "rrl"
    summary = "RCRL without its compositional half"
    walks = False

    def batch(self, weights: Weights, inputs: Inputs) -> Batch:
        patterns, nothing = (
            standardised(inputs.features.patterns, weights, "patterns"),
            np.empty((len(inputs), 0)),
        )
        return Batch(patterns, nothing, np.full(len(inputs), np.nan), nothing)


class KingCook(RRL):
    """The RCRL paper says only that this is a network on word embeddings and lexico-syntactic patterns."""

    name = "king-cook"
    summary = "A network on the vectors of the compound and its parts, and the pattern features"
    needs = Needs.VECTORS
    strictness = 40.0

    def batch(self, weights: Weights, inputs: Inputs) -> Batch:
        features = inputs.features
        vectors = map(
            unit_rows, (features.modifier_vectors, features.head_vectors, features.compound_vectors)
        )
        direct = standardised(np.hstack([*vectors, features.missing]), weights, "vectors")
        return super().batch(weights, inputs)._replace(direct=direct / 2)
