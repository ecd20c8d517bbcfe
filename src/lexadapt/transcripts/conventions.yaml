# Ways to transcribe. A file follows one, whatever its format, if `shown_by` matches often enough.
#   drop      is no word, and parts its neighbours
#   signs     are no part of the word that they stand in
#   notices   are whole turns that nobody said
#   enough    is the number of matches that settles it, where speech could hardly hold one

CHAT: # its codes are read as in a file of CHAT
  shown_by: '\[(?::|=!|\+) [^\[\]]+\]|\[/{1,3}\]|(?<!\S)&[=+-]\p{L}'

ACLEW: # in which `0.` is a sound with no word
  shown_by: '^0\.$'
  notices: '^0\.$'
  enough: 2

GAT: # its punctuation is intonation
  shown_by: '<<\p{L}[^<>]*>|(?<!\S)°h+\b|\bh+°'
  drop: ['<<[^<>]*>', '°h+\b|\bh+°', '\(\([^()]*\)\)', '(?<=\p{L})_(?=\p{L})',
         '[.,;?-](?=[>=\]\s]*$|[>=])|;']
  signs: ['(?<=[\p{L}\]]:*):', '[()]', '!(?=\p{L})|(?<=\p{Lu}:*)!']

Jefferson:
  shown_by: '\(\.\)|\(\d\.\d\)|\p{L}::|(?<!\S)\.hh+\b'
  drop: ['\(\([^()]*\)\)']

DuBois: # as in the Santa Barbara corpus: (H) is a breath, ho=rse is long, and <X so X> is unclear
  shown_by: '\((?:Hx?|TSK)\)|<[@X]|[@X]>'
  drop: ['\(\p{Lu}+x?\)', '\(\([^()]*\)\)', '<\p{Lu}+(?=\s)|(?<=\s)\p{Lu}+>', '(?<![\w.])\.{2,3}']
  signs: ['[=%]']

lengthening: # as in `ri:ght so:,`, by any analyst of conversation
  shown_by: '\p{L}::|\p{Ll}\]?:(?:\p{Ll}+\b(?![@\]./])|,)(?<!\[[^\s\]]*\p{Ll})|\]:\p{Ll}'
  signs: ['(?<=[\p{L}\]]:*):(?!//)', '[()]']

TCOF: # and other corpora of spoken French: /le, les/ is a doubtful word
  shown_by: '(?<!\S)\*\*\*(?!\S)|¤\w+¤|(?<!\S)/[^\s/]+, [^/]+/'
  drop: ['(?<!\S)XXX(?!\S)', '¤']

Teams:
  shown_by: '^(?:\p{Lu}\S+ ){2,4}(?:started|stopped) transcription$'
  notices: '^(?:\p{Lu}\S* |\(.*\) ){1,5}(?:started|stopped) transcription$'
  enough: 1
