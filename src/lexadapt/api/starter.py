"""A model with every layer, from a language's open treebanks and its Wikipedia."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexadapt.api.arguments import StrPath, path_of
from lexadapt.api.model import Model, config_of
from lexadapt.config.loading import check_config, load_config
from lexadapt.config.schema import Config
from lexadapt.config.starters import Starter
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.machine import allotted_cores
from lexadapt.downloads.store import Store
from lexadapt.io.yaml_files import merge, read_yaml
from lexadapt.models.build import Untagged, build_lexicon, fit_model, pretrained_lexicon
from lexadapt.models.bundle import Bundle
from lexadapt.starters.data import starter_data
from lexadapt.taggers.registry import BEST
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.written.sources import read_passages

logger = logging.getLogger(__name__)


def starter(
    language: str,
    *,
    data_dir: StrPath | None = None,
    config: StrPath | None = None,
    light: bool = False,
    encoder: StrPath | None = None,
) -> Model:
    """Build a language's ready model, as `lexadapt starter` does. It downloads what it lacks."""
    folder = None if data_dir is None else path_of(data_dir, "data_dir")
    file = None if config is None else path_of(config, "config")
    changes = encoder_choice(light, encoder)
    return Model(starter_model(str(language), folder, file, changes), config_of(config))


def encoder_choice(light: bool, encoder: StrPath | None) -> dict[str, Any]:
    if light and encoder:
        raise LexadaptError("a --light starter has no --encoder: give one of the two")
    return {"encoder": {"name": str(encoder) if encoder else None}} if light or encoder else {}


def starter_model(
    language: str, data_dir: Path | None, config_file: Path | None, changes: Mapping[str, Any]
) -> Bundle:
    entry, config = _entry(language, config_file, changes)
    logger.info("building a starter for %s, from:", entry.description)
    for credit in entry.credits:
        logger.info("  %s", credit)
    lexicon = _pretrained(config) if config.encoder.name else None  # first, as it may fail
    store = Store(data_dir, config.contact, config.wikimedia_mirror)
    data, defaults, said = starter_data(entry, config, store)
    if not lexicon:
        logger.info("  Wikipedia (%s), CC BY-SA: its contributors", entry.wikipedia)
        passages = read_passages([store.wikipedia(entry.wikipedia, config.word_limit)], "utf-8")
        untagged, system = Untagged(passages, said or None), config.system(BEST)
        lexicon = build_lexicon(
            untagged, defaults.tokeniser, config, allotted_cores(), None, system
        )
    return fit_model(BEST, data._replace(lexicon=lexicon), config, defaults, 1)


def _pretrained(config: Config) -> Lexicon:
    try:
        return pretrained_lexicon(config)
    except LexadaptError as error:
        raise LexadaptError(
            f"{error}, as in --encoder FOLDER. A --light starter needs none"
        ) from error


def _entry(
    language: str, config_file: Path | None, changes: Mapping[str, Any]
) -> tuple[Starter, Config]:
    """Returns a starter's entry and its config, in which the user's settings count most."""
    starters = load_config(config_file).starters
    if not (entry := starters.get(language) or starters.get(language.lower())):
        raise LexadaptError(
            f"there is no starter for {shown(language)}: choose from {', '.join(starters)}. For "
            "any other language, give `lexadapt train --layers all --encoder NAME` one of the "
            "treebanks at https://universaldependencies.org"
        )
    from_file = read_yaml(config_file) if config_file else {}
    given = merge(merge(entry.settings, from_file), changes)
    return entry, check_config(given, [config_file] if config_file else [])
