"""What an encoder's arithmetic costs, against that of all of MiniLM in float32."""

from dataclasses import dataclass
from typing import Any

from seamline.config.schema import Recipe
from seamline.runtime.choices import Precision

LEARNING_PASSES = 3  # a layer that learns costs its own pass, and two more for the gradients


@dataclass(frozen=True)
class EncoderCosts:
    """Works from the `encoders` and `speed_ups` of resources/costs.yaml."""

    costs: dict[str, Any]
    precision: Precision

    def whole(self, encoder: str) -> float:
        """Return the cost of reading with every layer of an encoder."""
        return self._entry(encoder)["cost"]

    def predicting(self, recipe: Recipe) -> float:
        """Return the cost of reading with the layers that the recipe keeps."""
        return self._cost_of_a_layer(recipe) * self._kept_layers(recipe)

    def training(self, recipe: Recipe) -> float:
        """Return the cost of a step, against one in which every layer of MiniLM learns."""
        settings, speed_ups = recipe.training, self.costs["speed_ups"]
        kept = self._kept_layers(recipe)
        adapted = recipe.options.get("adapted_layers") or kept
        learning = max(0, min(adapted, kept - settings.frozen_layers))

        fixed_passes, learning_passes = kept - learning, learning * LEARNING_PASSES
        if settings.eight_bits:
            fixed_passes /= speed_ups["eight_bits"]
            if recipe.options.get("rank"):  # else their own weights change, and are not rounded
                learning_passes /= speed_ups["eight_bits"]
        cost = self._cost_of_a_layer(recipe) * (fixed_passes + learning_passes) / LEARNING_PASSES
        is_mixed = settings.mixed_precision and self.precision == "bfloat16"
        return cost / speed_ups["bfloat16"] if is_mixed else cost

    def _kept_layers(self, recipe: Recipe) -> float:
        # Other models' `layers` are their own, above the encoder.
        cut_to = recipe.options.get("layers") if recipe.model == "judge" else None
        return cut_to or self._entry(recipe.features.encoder)["layers"]

    def _cost_of_a_layer(self, recipe: Recipe) -> float:
        entry = self._entry(recipe.features.encoder)
        return entry["cost"] / entry["layers"]

    def _entry(self, encoder: str) -> dict[str, float]:
        """Return an encoder's cost and number of layers, going by its name."""
        entries = self.costs["encoders"]
        for part_of_name, entry in entries.items():
            if part_of_name in encoder.lower():
                return entry
        return entries["other"]
