"""What is refused for its size, well above real use. docs/formats.md lists these."""

LONGEST_LINE = 1_000_000
MAX_SENTENCE_WORDS = 10_000  # to train on; tagging takes any length
LONGEST_WORD = 10_000
LONGEST_TAG = 500
MAX_TAGS = 5_000
MAX_DIMENSIONS = 20_000
# Far from float32's limit, so that no sum of squares overflows.
LARGEST_NUMBER = 1e15
# Of a format that must be read whole: JSON, XML, a TextGrid or a workbook.
LARGEST_DOCUMENT = 200 * 2**20
# How many times its size an archive may unpack to.
MAX_EXPANSION = 10
