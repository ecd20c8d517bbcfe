"""The base of every settings model."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

Probability = Annotated[float, Field(ge=0, lt=1)]
Accelerator = Literal["cpu", "gpu"]
# Names become folders and wildcards.
Name = Annotated[str, Field(pattern=r"^\w[\w.=+-]*$", max_length=100)]
LISTED = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Paths = Annotated[list[str], LISTED]


class Settings(BaseModel):
    """Rejects unknown keys. Defaults live in the config's files, but for optional keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _truth_is_no_number(cls, value: Any, info: ValidationInfo) -> Any:
        wanted = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and wanted not in (bool, bool | None):
            raise ValueError("YAML reads yes, no, on and off as true or false, which do not fit")
        return value

    def unused(self) -> set[str]:
        """The keys that the values of others leave without effect."""
        return set()

    def check_without_text(self, section: str) -> None:
        """Refuses a value that would change nothing with ready vectors alone."""

    def effective(self, defaults: Self, ignored: Iterable[str] = ()) -> Self:
        """Returns the settings with each unused key at its default, so equal effects are equal."""
        idle = self.unused().union(ignored)
        return self.model_copy(update={key: getattr(defaults, key) for key in idle})
