"""The layers that have special rules. Any other is a tag, named by its column."""

LEMMA, FEATS, HEAD, DEPREL = "lemma", "feats", "head", "deprel"
SENTENCES, DISFLUENCY = "sentences", "disfluency"
TAG = "tag"  # the model's main tagset, where it is treated as a layer
MISSING = -1  # the target of a word that is not annotated
MARKS = "marks"  # in training: the punctuation that was set aside after each word
JOINED = "joined"  # in tagging: whether a word is of one token with the word before it
PARSE = "parse"  # how users name HEAD and DEPREL together
OF_CONLLU = ("lemma", "upos", "xpos", "feats", "head", "deprel")
# The values of DISFLUENCY.
FLUENT, RETRACED, FILLER, FRAGMENT = "fluent", "retraced", "filler", "fragment"
REPARANDUM = "reparandum"  # UD's relation for what a speaker then says again, or otherwise
# The keys and headings that our outputs use for something else.
RESERVED = {
    *("file", "turn", "speaker", "start", "end", "text", "word", "words", "tag", "tags", "times"),
    *("recording", "category", "categories", "confidence", "confidences", "offsets", "order"),
    *(
        "id",
        "sentence",
        "replacement",
        "codes",
        "cues",
        "token",
        "tokens",
        "foreign",
        MARKS,
        JOINED,
    ),
}
