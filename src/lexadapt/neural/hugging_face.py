"""Loading a Hugging Face encoder whole, or saying why it cannot be."""

from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError

_FOLDER_INSTEAD = (
    "To do without the hub, download its files on another machine, and give that folder in place "
    "of its name"
)


def load_encoder(
    name: str, revision: str | None = None, most_layers: int | None = None, **options: Any
) -> tuple[Any, Any]:
    """Returns the model and its tokenizer. Transformers makes up what a folder lacks of either."""
    import transformers

    transformers.logging.set_verbosity_error()
    if is_local := Path(name).expanduser().is_dir():
        name = str(Path(name).expanduser())
        transformers.logging.disable_progress_bar()
    else:
        transformers.logging.enable_progress_bar()
    source: dict[str, Any] = {"revision": revision or "main", "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **source)
        if most_layers:
            config.num_hidden_layers = min(most_layers, config.num_hidden_layers)
        model, loaded = transformers.AutoModel.from_pretrained(
            name, config=config, output_loading_info=True, **source, **options
        )
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
            name, add_prefix_space=True, **source
        )
    except (OSError, ValueError, TypeError, RuntimeError, ImportError, AttributeError) as error:
        cause = str(error).strip().partition("\n")[0]
        advice = "" if is_local else f". {_FOLDER_INSTEAD}"
        raise LexadaptError(f"the encoder {name} cannot be loaded ({cause}){advice}") from error
    # We do not use the pooler, which many checkpoints lack.
    if missing := sorted(key for key in loaded["missing_keys"] if "pooler" not in key):
        raise LexadaptError(
            f"the encoder {name} cannot be loaded: its file lacks {len(missing)} of its weights, "
            f"such as {missing[0]}, which would be random"
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise LexadaptError(
            f"the encoder {name} cannot be loaded: it has no tokenizer, so every word would be "
            "unknown. Save the tokenizer in the same folder"
        )
    return model.float(), tokenizer
