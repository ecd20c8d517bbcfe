"""The base of every settings model."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Rejects unknown keys. Fields have no defaults: those live in config.yaml."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
