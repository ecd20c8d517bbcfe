# Ways to transcribe. A file follows one if any of its turns matches `shown_by`, whatever its format.
#   drop      is no word, and parts its neighbours
#   signs     are no part of the word that they stand in
#   notices   are whole turns that nobody said
#   preamble  says that nobody said what stands before the first speaker or time

CHAT: # its codes are read as in a file of CHAT
  shown_by: '\[(?::|=!|\+) [^\[\]]+\]|\[/{1,3}\]|(?<!\S)&[=+-]\p{L}'

ACLEW: # in which `0.` is a sound with no word
  shown_by: '(?s)^0\.$.*^0\.$'
  notices: '^0\.$'

GAT:
  shown_by: '<<\p{L}[^<>]*>|(?<!\S)°h+\b|\bh+°'
  drop: ['<<[^<>]*>', '°h+\b|\bh+°', '\(\([^()]*\)\)', '(?<=\p{L})[_=](?=\p{L})']
  # Its punctuation is intonation.
  signs: ['(?<=[\p{L}\]]:*):', '[>=()]', '[.,;?-](?=[>=\]\s]*$|[>=])|;', '(?<=\s|^)!(?=\p{L})']

Jefferson:
  shown_by: '\(\.\)|\(\d\.\d\)|\p{L}::|(?<!\S)\.hh+\b'
  drop: ['\(\([^()]*\)\)']

lengthening: # as in `ri:ght so:,`, by any analyst of conversation
  shown_by: '\p{L}::|\p{Ll}\]?:(?:\p{Ll}+\b(?![@\]./])|,)(?<!\[[^\s\]]*\p{Ll})|\]:\p{Ll}'
  drop: ['(?<=\p{L})=(?=\p{L})']
  signs: ['(?<=[\p{L}\]]:*):(?!//)', '[()]']

TCOF: # and other corpora of spoken French: /le, les/ is a doubtful word, and + a pause
  shown_by: '(?<!\S)\*\*\*(?!\S)|¤\w+¤|(?<!\S)/[^\s/]+, [^/]+/'
  drop: ['(?<!\S)(?:[+/*¤]+|XXX)(?!\S)']
  signs: ['¤', '(?<!\S)/|/(?!\S)']

Otter:
  shown_by: '^Transcribed by https://otter\.ai$|^SUMMARY KEYWORDS$'
  notices: '^Transcribed by https://otter\.ai$'
  preamble: true

Teams:
  shown_by: '-Meeting Recording$|^(?:\p{Lu}\S+ ){2,4}started transcription$'
  notices: '^(?:\p{Lu}\S* |\(.*\) ){1,5}(?:started|stopped) transcription$'
  preamble: true
