# The run and its settings. Override any with `--config key=value` or `--configfile mine.yaml`.
# The studies are in workflow/studies.yaml, and the experiments in workflow/experiments.yaml.
# docs/config.md explains each key.

# ---- The run

study: auto # a name or a list; `auto` is the first study whose speech is on disk, `all` each one
data_dir: data # may be read-only
results_dir: results
partitions: [D10, D50, D100, Dall] # the sizes of the training sets
systems: [crf, nn, nn-er, nn-er-aer, bilstm]
layers: [] # what `bilstm` learns beside the tag: [all], or such as [lemma, feats, parse]
seeds: null # how many; null takes the study's number
max_words: null # of written text, or `all`; null takes the study's number
draw: {method: first, seed: null} # which sentences of the pool make a training set
resamples: 10000 # of the bootstrap
accelerator: cpu # or `gpu`, for the Lightning jobs and AER
gpu_resources: {} # what else a cluster's GPU jobs ask for, such as {slurm_partition: gpu}
contact: null # your address, which Wikimedia asks of those who download
wikimedia_mirror: null # a base URL to take the place of https://dumps.wikimedia.org
plugins: {} # NAME: {tagger: "module:Class", settings: {...}}

# ---- The paper's systems

vectors: # word2vec
  method: skipgram # cbow, fasttext, nnlm, or none (learn them on the task alone)
  loss: negative # negative sampling, or hierarchical softmax
  negatives: 5
  dimensions: 200
  window: 1
  min_count: 3
  epochs: 5
  seed: 1
  repeatable: true # on one core; false is faster, but gives other vectors each time
  fasttext: {min_n: 3, max_n: 6, buckets: 300000}
  nnlm: {history: 3, hidden: 128, dropout: 0.1, rate: 0.05, batch_size: 1024, epochs: 1}

crf:
  word_weight: 2 # the value of the word's own feature; an affix has 1
  context_weight: 0.5 # that of each neighbour and n-gram
  longest_ngram: 2
  all_possible_states: false # true also learns that a feature speaks against a tag
  c1: 0
  c2: 0.0005
  iterations: 100
  longest_affix: 6

crf_vectors: # the system `crf-vectors`: the CRF, with the numbers of word vectors as features too
  word_weight: 0.5
  context_weight: 1
  longest_ngram: 2
  all_possible_states: false
  c1: 0.1
  c2: 0.05
  iterations: 100
  longest_affix: 6
  vector_length: 5 # every vector is scaled to it, so a greater one is penalised less
  reach: 0 # of how many words to each side it reads the vectors too

window: # NN, NN+ER and NN+ER+AER, trained by plain SGD
  width: 5
  hidden: 256
  activation: relu # or tanh
  pair_coverage: 0.9
  batch_size: 32 # the paper takes 1. The losses are summed, which trains alike, and is faster
  rate_per_sample: 0.01
  # epochs = at_10k_words × (10,000 / training words) ^ power
  epochs: {at_10k_words: 12.5, power: 0.26, at_least: 4}
  # The paper has none of the rest.
  rate: null # a rate for a batch's mean loss, instead of `rate_per_sample`
  embedding_rate: null # another such rate, for the vectors
  decay: false # true lets the rates fall linearly to zero
  dropout: 0
  vector_length: null # a norm to scale every vector to
  refine: vectors # ER may change whole vectors, or their `lengths` or `directions` alone
  unseen_in_nn: vector # or `unknown`: NN has no vector for a word that it was not trained on

aer: # how a refinement is carried to unseen words
  method: neighbours # or ridge
  k: 3
  ridge_penalty: 1

# ---- Our system, `bilstm`

contexts: # its count vectors
  vocabulary: 500000
  common_words: 200
  classes: 100
  dimensions: 200
  longest_ending: 5

pretraining: # the encoder of `bilstm`, as a language model of the written text
  width: 128
  hidden: 128
  words: 4000000 # it stops after this many words,
  epochs: 1 # or this many passes over the written text
  speech_epochs: 2 # and over untagged speech, which is read first
  common_words: 300
  classes: 200
  rate: 0.008
  without: [word2vec, usage] # also contexts, endings. Ready vectors alone are always used

bilstm:
  dropout: 0.15
  case_dropout: 0.1
  # For `lexadapt train` with no --vectors. A capital is then the best cue to an unseen word.
  with_no_text: {dropout: 0.4, case_dropout: 0.03}
  with_encoder: # in place of their namesakes, on a pretrained `encoder`
    {width: 256, hidden: 128, dropout: 0.25, rate: 0.002, batch_words: 70,
     bare_share: 0.4, # of the sentences, which it reads in lower case and with no punctuation
     epochs: {at_10k_words: 18, power: 0.35, at_least: 5},
     earlier_words: 1000, turn_words: 300000,
     turn_epochs: {at_10k_words: 10, power: 0.4, at_least: 3},
     thresholds: {starts: 0.3, retraced: 0.4}}
  adversarial_push: 0.2 # as a share of the length of the inputs
  rare_word_weight: 0.1 # a word's loss is weighted by its count ^ -0.1
  label_smoothing: 0.1
  batch_words: 200
  rate: 0.008
  adaptation_rate: 0.003 # from an earlier model
  adaptation_epochs: 0.5 # as a share of `epochs`
  earlier_words: 500 # its weights are averaged with the new ones, as if from so many words
  full_rate_corrections: 2000 # with fewer, what the layers share is adapted more slowly
  treebank_until: 0.8 # the share of training over which a treebank's batches are spread
  epochs: {at_10k_words: 15, power: 0.4, at_least: 4}
  compact: true # false stores the model's tables unrounded, at five times the size
  layers: # lemmas, features or a parse, where they are learned beside the tag
    {width: 256, hidden: 128, dropout: 0.4, weight: 0.25,
     epochs: {at_10k_words: 30, power: 0.6, at_least: 6}}
  turns: # the network that finds repairs and sentence starts
    {width: 128, hidden: 96, dropout: 0.25, batch_words: 100, rate: 0.004,
     full_rate_words: 250000, # with fewer, its encoder learns more slowly
     epochs: {at_10k_words: 15, power: 0.35, at_least: 2},
     thresholds: {starts: 0.38, retraced: 0.4}}
  without: [] # affixes, lstm, pretraining, written_case, or an input as above

encoder: # a frozen pretrained one, which `bilstm` then reads instead of count vectors
  name: null # a Hugging Face name, or a folder
  layers: 8 # the most that it keeps, from the first
  pins:
    distilbert/distilroberta-base:
      revision: fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b
      credit: "DistilRoBERTa, Apache-2.0: Sanh, Debut, Chaumond and Wolf"
    FacebookAI/xlm-roberta-base:
      revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
      credit: "XLM-RoBERTa, MIT: Conneau, Khandelwal and others"

teacher: # also the system `transformer`
  encoder: FacebookAI/xlm-roberta-base # a Hugging Face name, or a folder
  rate: 0.00008
  batch_sentences: 8
  epochs: {at_10k_words: 5, power: 0.7, at_least: 3}
  treebank_epochs: 1
  bfloat16: false # true is twice as fast on a GPU or a CPU made for it, and else far slower
  words: 100000 # of untagged speech, for it to tag
  soft_labels: true

# Beyond what the paper does, so only an experiment's variants may change these.
resources:
  {speech: false, treebank: false, teacher: false, start_from: null, tagged_speech: true,
   speech_layers: true}
task: tag # or `feats` or `parse`, cast as tagging

# ---- Tagging transcripts

# A model's scores are divided by these, so that its confidence means what it says.
# benchmarks/calibration.py fits them.
temperatures: {crf: 2.71, crf-vectors: 1.23, nn: 1.62, nn-er: 1.65, nn-er-aer: 1.65, bilstm: 0.67}

marks: # what in a transcript is no word. Those of your own config add to these
  events: # left out in whatever wraps them, with any note that goes on from them
    [laugh, laughs, laughter, laughing, chuckles, cough, coughs, sigh, sighs, breath, breathing,
     noise, background noise, vocalized noise, music, applause, pause, silence, sil, spn, eps, unk,
     blank_audio, inaudible, unintelligible, indistinct, crosstalk, clears throat, throatclear,
     rire, rires, toux, soupir, bruit, bruits, musique, applaudissements, incompréhensible,
     syllabe incompréhensible]
  drop: # left out wherever they match
    - '\((?:\.+|-+|\d*[.,]\d+ ?s?|\d+ ?s)\)|<p:>' # pauses: (.) (0.4) (2s)
    - '[\[(#]\d+:\d\d[\d:.,-]*[\])#]' # times: [00:01:23]
    - '(?<!\S)xxx\b' # what nobody understood
    - '(?<!\S)[.·]h+\b' # a breath
    - '</\w+>|<\w+(?:(?: [\w:-]+=(?:"[^<>"]*"|''[^<>'']*''))+ ?/?|/)>|<(?P<tag>\w+)>(?=.{0,500}?</(?P=tag)>)' # markup
    - '\x1b\[[\d;]*m' # a terminal's colours
  signs: # may stand inside a word, which stays whole. Any other sign parts its neighbours
    - ':(?<=\p{L}:):+|:(?<=\b(?:\p{Ll}*[aeiouy]|\p{L}\p{Ll}?):)(?=\p{Ll}+\b(?!@))' # we::ll, we:ll
    - '[↑↓⌈⌉⌊⌋\[\]]|\(h+\)' # pitch, overlap, laughter
    - '\((?<=\p{L}\()(?=\p{L}{1,4}\))|\)(?<=\p{L}\(\p{L}{1,4}\))|\((?=\p{L}{1,2}''\))|\)(?<=\(\p{L}{1,2}''\))' # il(s), (n')
  keep: ['\[[^\W\d]{3,30}:(?:\d|[\w-]{2,50})\]'] # one word, such as [name:address]
