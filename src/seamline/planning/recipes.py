"""A row's recipe, with every override applied, and the recipes of its sweep."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from seamline.config.loading import flatten, merge, read_recipe
from seamline.config.schema import Config, ExperimentRow, Features, ModelDefaults, Recipe, Training
from seamline.errors import SeamlineError, unknown
from seamline.models.registry import lookup, options_of
from seamline.runtime.run_folder import DESCRIPTION, SHIPPED, partners_of, run_in
from seamline.runtime.settings import ConfigError, validate

_SWEPT = ("options", "features", "training")


def recipe_of(
    config: Config, row: ExperimentRow, where: str, start: Recipe | None = None
) -> Recipe:
    """Return a row's checked recipe: the config's settings, then its model's, then its own.

    `start` is the recipe of the weights to go on from. It gives the model, and its options and
    features outrank the model's defaults.
    """
    model = row.model or (start and start.model)
    if not model:
        raise ConfigError(where, "needs a `model`, or `start_from`")
    try:
        entry = lookup(model)
    except SeamlineError as error:
        raise ConfigError(where, str(error)) from None
    package = entry.module.partition(".")[0]
    if not (Path(f"{package}.py").is_file() or Path(package).is_dir() or find_spec(package)):
        raise ConfigError(where, f"there is no {package}.py here, and no such package")
    layers = [config.models.get(model, ModelDefaults()), row]
    if start:
        layers.insert(1, ModelDefaults(options=start.options, features=start.features.model_dump()))
    options = merge(*(layer.options for layer in layers))
    features = merge(config.features.model_dump(), *(layer.features for layer in layers))
    if start and (start.model, start.features.encoder) != (model, features["encoder"]):
        raise ConfigError(
            f"{where}.start_from", f"those weights are of {start.model} on {start.features.encoder}"
        )
    training = merge(config.training.model_dump(), *(layer.training for layer in layers))
    recipe = Recipe(
        model=model,
        options=validate(entry.options, options, f"{where}.options").model_dump(mode="json"),
        features=validate(Features, features, f"{where}.features"),
        training=validate(Training, training, f"{where}.training"),
    )
    glove = recipe.features.word_vectors
    if glove and not Path(glove).expanduser().is_file():
        raise ConfigError("features.word_vectors", f"there is no file {glove}")
    if not (start or recipe.training.epochs):
        raise ConfigError(f"{where}.training.epochs", "0 needs weights to `start_from`")
    return recipe


def sweep_points(row: ExperimentRow, where: str) -> Iterator[tuple[str, ExperimentRow]]:
    """Yield every combination of each grid's values: in words, and as a row without a sweep."""
    for grid in row.sweep:
        axes = flatten(grid)
        for key, values in axes.items():
            is_a_setting = len(key) == 2 and key[0] in _SWEPT
            if not (is_a_setting and isinstance(values, list) and values):
                raise ConfigError(
                    f"{where}.sweep",
                    "a grid is like {options: {width: [4, 16]}, features: {...}, training: {...}}",
                )
        for point in product(*axes.values()):
            sections = {section: dict(getattr(row, section)) for section in _SWEPT}
            words = []
            for (section, name), value in zip(axes, point, strict=True):
                sections[section][name] = value
                words.append(f"{name} {value}")
            yield ", ".join(words), row.model_copy(update=sections | {"sweep": [], "tables": None})


def shipped_folder(name: str, where: str) -> Path:
    if not (SHIPPED / name / DESCRIPTION).is_file():
        raise ConfigError(f"{where}.shipped", f"Seamline ships no weights called {name}")
    return SHIPPED / name


def stored_start(setting: str, rows: Iterable[str], where: str) -> tuple[Path, Recipe]:
    """Return the folder and the recipe of the shipped model or the run that `setting` names.

    `rows` are only for the error, which lists the valid names.
    """
    shipped = [path.parent.name for path in SHIPPED.glob(f"*/{DESCRIPTION}")]
    folder = SHIPPED / setting if setting in shipped else Path(setting).expanduser()
    if not folder.is_dir():
        named = unknown("row", setting, {*rows, *shipped})
        raise ConfigError(where, f"there is no run folder {folder}; {named}")
    try:
        folder = run_in(folder)
        return folder, read_recipe(folder / DESCRIPTION)
    except SeamlineError as error:
        raise ConfigError(where, str(error)) from None


def check_shipped(folder: Path, recipe: Recipe, uses: list[str], where: str) -> None:
    """Raise an error for a setting that the shipped weights would silently ignore."""
    stored = read_recipe(folder / DESCRIPTION)
    options = options_of(stored).model_dump(mode="json")  # with those added since it was stored
    shipped = options | {"model": stored.model, "encoder": stored.features.encoder}
    asked = recipe.options | {"model": recipe.model, "encoder": recipe.features.encoder}
    changed = sorted(key for key in shipped if shipped[key] != asked.get(key))
    shipped_partners = {partner.name for partner in partners_of(folder)}
    if recipe.model != "judge" and not shipped_partners >= set(uses):
        changed.append("`uses`")
    if changed:
        raise ConfigError(where, f"the shipped weights have another {changed[0]}; set retrain=true")
