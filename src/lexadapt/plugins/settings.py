"""A plug-in's entry in the config."""

from typing import Any

from lexadapt.core.settings import Settings


class PluginSettings(Settings):
    tagger: str | None = None  # module:Class, unless an entry point gives it
    settings: dict[str, Any] = {}
