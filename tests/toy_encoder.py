"""A tiny BERT that knows nothing yet, with a piece for each word."""


def save(folder, sentences):
    import tokenizers
    import transformers

    words = ["[PAD]", "[UNK]", *sorted({form for each in sentences for form in each.forms})]
    model = tokenizers.models.WordLevel({word: i for i, word in enumerate(words)}, "[UNK]")
    pieces = tokenizers.Tokenizer(model)
    pieces.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pieces, pad_token="[PAD]", unk_token="[UNK]"
    )
    sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 12}
    shape = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=1, num_attention_heads=2, **sizes
    )
    transformers.set_seed(0)
    for part in (tokenizer, transformers.BertModel(shape)):
        part.save_pretrained(folder)
    return folder
