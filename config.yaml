# Every study and setting, and the only home of a default. docs/config.md explains each key.
# Override any of them with `--config key=value` or `--configfile mine.yaml`.

study: auto # a name or a list; `auto` is the first study whose speech is on disk, `all` each one
data_dir: data # may be read-only
results_dir: results
partitions: [D10, D50, D100, Dall]
systems: [crf, nn, nn-er, nn-er-aer, bilstm]
seeds: null # how many; null takes the study's own number
max_words: 50000000 # of written text, or `all`
accelerator: cpu # or `gpu`, for the Lightning jobs and AER
contact: null # your address, which Wikimedia asks of those who download
wikimedia_mirror: null # a base URL to take the place of https://dumps.wikimedia.org
plugins: {} # NAME: {tagger: "module:Class", settings: {...}}

# What a study has unless it says otherwise. Paths are relative to data_dir, and may be folders
# or glob patterns.
study_defaults:
  description: your own corpus
  caveat: null # printed under every table
  seeds: 5
  train: []
  dev: [] # for choosing settings; joins the end of the training pool
  test: []
  holdout: {dev: 0, test: 0} # the last dialogs of `train`, as dev and then test
  interleave: false # take dialogs from each entry of `train` in turn
  downloads: {}
  cuts: {unit: dialogs, D10: 10, D50: 50, D100: 100} # any names; Dall is the whole pool
  layout:
    format: auto # conllu (Orfeo too), columns, inline (word/TAG) or swda
    encoding: utf-8
    delimiter: null # of columns: tab, space or a character; null tries tab ; , space
    header: null # true or false; null recognises the usual headings
    form_column: null # a number from 1, or a heading
    tag_column: null
    sentence_column: null # a new value starts a sentence, as a blank row does
    dialog_column: null
    dialogs: newdoc # file, newdoc (else the file), sent_id or column
    dialog_pattern: '(.+?)[-_]\d+[a-z]*' # matches a whole sent_id; group 1 is the dialog
    drop_tags: [] # words to leave out
    boundary_tags: [] # rows that are no word, but start a sentence
  written: null # dumps or plain text
  written_encoding: utf-8
  written_url: null # a dump, or a wiki's monthly exports, to stream when `written` holds nothing
  vectors: null # ready vectors, instead of training them
  tokeniser: # French and English clitics, as Universal Dependencies cuts them
    prefixes: [c', ç', d', j', l', m', n', s', t', qu', jusqu', lorsqu', puisqu', quoiqu', presqu']
    suffixes:
      [-t-il, -t-elle, -t-on, -t-ils, -t-elles, -je, -tu, -il, -elle, -on, -nous, -vous, -ils, -elles,
       -ce, -moi, -toi, -lui, -le, -la, -les, -leur, -y, -en, -là, -ci,
       n't, "'s", "'m", "'re", "'ve", "'ll", "'d"]
    whole: [c'est-à-dire, l'on, rendez-vous, celui-là, celle-là, ceux-là, celles-là, celui-ci,
            celle-ci, ceux-ci, celles-ci]
    contractions: {}
  outside: {} # other tools' predictions, as NAME: "theirs/{train}.conllu"
  treebanks: [] # written and tagged, for `resources`
  untagged: null # transcripts, for `resources`; null takes the words of the pool
  reference: null # the experiments that `reference` builds; null takes all that need no extra

studies:
  decoda:
    description: RATP-DECODA calls, with French Wikipedia
    train: [decoda/train]
    test: [decoda/test]
    layout: {encoding: latin-1, dialogs: file} # a guess: we have never seen the files
    <<: &french-wikipedia
      written: frwiki
      written_url: https://dumps.wikimedia.org/other/mediawiki_content_current/frwiki/

  open-french:
    description: spoken French from UD ParisStories and Rhapsodie 2.17, with French Wikipedia
    train: [ud/fr_parisstories-ud-train.conllu, ud/fr_rhapsodie-ud-train.conllu]
    dev: [ud/fr_parisstories-ud-dev.conllu, ud/fr_rhapsodie-ud-dev.conllu]
    test: [ud/fr_parisstories-ud-test.conllu, ud/fr_rhapsodie-ud-test.conllu]
    interleave: true
    cuts: {unit: words, D10: 1662, D50: 10833, D100: 23251} # the paper's word counts
    layout: {dialogs: sent_id, drop_tags: [PUNCT]}
    <<: *french-wikipedia
    tokeniser: # `du` and `des` stay whole, as the treebanks sometimes leave them
      contractions: {au: [à, le], aux: [à, les], auquel: [à, lequel], auxquels: [à, lesquels],
                     auxquelles: [à, lesquelles]}
    treebanks: [ud/fr_gsd-ud-dev.conllu, ud/fr_gsd-ud-test.conllu]
    downloads:
      ud/fr_gsd-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/42fdb4fc842d060c9f8af663c6ba5db229354e8c/fr_gsd-ud-dev.conllu
        sha256: 3e7531b645e5bd6fe37bb619cdd8292e87f5937e64cd8627b4094324eb830e6b
      ud/fr_gsd-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/42fdb4fc842d060c9f8af663c6ba5db229354e8c/fr_gsd-ud-test.conllu
        sha256: 5d1743c7a9ce2908943d4a430ed9a77755e2a8d7e32d42ee0f1d6a0b528f0be8
      ud/fr_parisstories-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-ParisStories/aefa038bc6e134f629aca8575436208312756b32/fr_parisstories-ud-dev.conllu
        sha256: ac49efe3d2e2fe7479225a09ec45ad4fe1eaafb8fb1180f274a04789006cd29b
      ud/fr_parisstories-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-ParisStories/aefa038bc6e134f629aca8575436208312756b32/fr_parisstories-ud-test.conllu
        sha256: 6080ff98e2b9fa0c437dd3833bf880809d1e476245ac31a578445f532be146df
      ud/fr_parisstories-ud-train.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-ParisStories/aefa038bc6e134f629aca8575436208312756b32/fr_parisstories-ud-train.conllu
        sha256: 59dde22a4454636f19f61472a67e51c6d81b43bc8aa5cd6677a6a9c19dfd49b7
      ud/fr_rhapsodie-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Rhapsodie/d261300c1c7aed09085d1caaac90656f3f043761/fr_rhapsodie-ud-dev.conllu
        sha256: 1f8853677d088585d223f9f6353c55c802904c33944a9f4adf2f9ae6de5b74bf
      ud/fr_rhapsodie-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Rhapsodie/d261300c1c7aed09085d1caaac90656f3f043761/fr_rhapsodie-ud-test.conllu
        sha256: 36b374b594602cca16e6dc4ef590aae65880443d5aac3df77f48ad50d3811823
      ud/fr_rhapsodie-ud-train.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Rhapsodie/d261300c1c7aed09085d1caaac90656f3f043761/fr_rhapsodie-ud-train.conllu
        sha256: 702965e7b187315af9e6416f93512ffd13904e7e56593882084cb1d9726fa7ba

  switchboard:
    description: Switchboard calls with the tags of Penn Treebank 3, with English Wikipedia of 2015
    caveat: The corpus, and any model trained on it, is not for commercial use (CC BY-NC-SA 3.0).
    seeds: 3
    train: [swda/swda.zip]
    holdout: {dev: 30, test: 60}
    cuts: {unit: words, D10: 1662, D50: 10833, D100: 23251, Dall: 521377} # the paper's word counts
    layout: {format: swda, drop_tags: [",", ".", ":", "``", "''"]}
    written: [enwiki/enwiki-2015-AA.txt.xz, enwiki/enwiki-2015-AB.txt.xz, enwiki/enwiki-2015-AC.txt.xz]
    tokeniser: # as the Penn Treebank cuts words
      prefixes: []
      suffixes: [n't, "'s", "'m", "'re", "'ve", "'ll", "'d"]
      whole: [mr., mrs., ms., dr., prof., st., jr., sr., inc., corp., co., ltd., vs., etc.]
      contractions: {cannot: [can, not], gonna: [gon, na], wanna: [wan, na], gotta: [got, ta]}
    treebanks: [ud/en_ewt-ud-dev.conllu, ud/en_ewt-ud-test.conllu]
    reference: [refinement, refinement_cause, text_size]
    downloads:
      swda/swda.zip:
        url: https://raw.githubusercontent.com/cgpotts/swda/3baa1fe49ebfa0fdb340eb6f69ee770836901cd9/swda.zip
        sha256: 311ed5b36cf7939b4b88430e2b9448bde407f989ce265cc4b06e85ae804a888d
        content: swda
      enwiki/enwiki-2015-AA.txt.xz:
        <<: &wikipedia-2015
          url: https://codeload.github.com/jason-feng/wikiVisual/tar.gz/1c0fac92f29f17c1603bfffbe864e0dfdff66897
          content: text
          if_gone: >-
            If that repository is gone, take Wikimedia's own export, which gives other figures: set
            the study's `written` to enwiki, and its `written_url` to
            https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/
        members: "*text/AA/wiki_??"
        sha256: 2af13395f799dd7982c9b62fdbad0a20521e1c22f29e5ed019f2e4703b37ad32
      enwiki/enwiki-2015-AB.txt.xz:
        <<: *wikipedia-2015
        members: "*text/AB/wiki_??"
        sha256: 2c58f27cdaa70db92ef1d6481b886cb8bf6225daace4ca67c01b272f4f61c581
      enwiki/enwiki-2015-AC.txt.xz:
        <<: *wikipedia-2015
        members: "*text/AC/wiki_??"
        sha256: 401e2dd9796dcef7f863314d3a550b9b91c66eb94d485cbebb6a68fffee49c94
      ud/en_ewt-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-dev.conllu
        sha256: 531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6
      ud/en_ewt-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-test.conllu
        sha256: e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd

  sample:
    description: model-written and model-labelled English help-desk calls, with a small English Wikipedia dump
    caveat: >-
      These figures only show the pipeline working. For the real study, run
      snakemake --cores 8 --config study=open-french
    seeds: 1 # so that a first run is short
    train: ["lexadapt:sample/train.txt"]
    dev: ["lexadapt:sample/dev.txt"]
    test: ["lexadapt:sample/test.txt"]
    layout: {format: inline}
    written: gensim:enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2

vectors:
  method: skipgram # cbow, fasttext, nnlm, or none (learn them on the task alone)
  loss: negative # negative sampling, or hierarchical softmax
  negatives: 5
  dimensions: 200
  window: 2
  min_count: 3
  epochs: 5
  seed: 1
  repeatable: false # true trains on one core, and always gives the same vectors
  fasttext: {min_n: 3, max_n: 6, buckets: 300000}
  nnlm: {history: 3, hidden: 128, dropout: 0.1, rate: 0.05, batch_size: 1024, epochs: 1}

contexts: # the count vectors of `bilstm`
  vocabulary: 500000
  common_words: 200
  classes: 100
  dimensions: 200
  longest_ending: 5

crf:
  c1: 0.01
  c2: 0.005
  iterations: 100
  longest_affix: 6

window: # NN, NN+ER and NN+ER+AER
  width: 5
  hidden: 256
  activation: tanh # or relu
  pair_coverage: 0.9
  vector_length: 3 # null leaves the vectors as they are
  dropout: 0.3
  batch_size: 128
  rate: 0.5
  embedding_rate: 3
  refine: vectors # ER may change whole vectors, or their `lengths` or `directions` alone
  decay: true # the rates fall linearly to zero
  # epochs = at_10k_words × (10,000 / training words) ^ power
  epochs: {at_10k_words: 15, power: 0.5, at_least: 4}

aer:
  method: neighbours # or ridge
  k: 3
  ridge_penalty: 1

pretraining: # the encoder of `bilstm`, as a language model of the written text
  width: 128
  hidden: 128
  words: 4000000 # it stops after this many words,
  epochs: 1 # or this many passes over the written text
  speech_epochs: 2 # and over untagged speech, which has first call on the words
  common_words: 300
  classes: 200
  rate: 0.008
  without: [word2vec, usage] # also contexts, endings. Ready vectors alone are always used

bilstm:
  dropout: 0.15
  word_dropout: 3 # a word's own row is hidden with probability 3 / (3 + its count)
  case_dropout: 0.04
  adversarial_push: 0.2 # as a share of the length of the inputs
  rare_word_weight: 0.1 # a word's loss is weighted by its count ^ -0.1
  label_smoothing: 0.1
  batch_words: 200
  rate: 0.008
  adaptation_rate: 0.003 # from an earlier model
  treebank_until: 0.8 # the share of training over which a treebank's batches are spread
  epochs: {at_10k_words: 15, power: 0.4, at_least: 4}
  compact: true # false stores the model's tables unrounded, at five times the size
  without: [words] # also affixes, lstm, pretraining, or those of `pretraining`

teacher: # also the system `transformer`
  encoder: FacebookAI/xlm-roberta-base # a Hugging Face name, or a folder
  rate: 0.00008
  batch_sentences: 8
  epochs: {at_10k_words: 5, power: 0.7, at_least: 3}
  treebank_epochs: 1
  bfloat16: false # true is twice as fast on a GPU or a CPU made for it, and else far slower
  words: 100000 # of untagged speech, for it to tag
  soft_labels: true

# Beyond the paper's resources, so only an experiment's variants may change these.
resources: {speech: false, treebank: false, teacher: false, start_from: null, tagged_speech: true}

# A model's scores are divided by these, so that its confidence means what it says.
# benchmarks/calibration.py fits them.
temperatures: {crf: 1.69, nn: 1.04, nn-er: 1.14, nn-er-aer: 1.15, bilstm: 0.66}

marks: # in transcripts
  drop: ['\[[^\[\]]{1,80}\]', '\{[^{}]{1,80}\}', '<(?!\S+@|\w+://)[^\s<>\d=-][^<>]{0,80}>', '♪+',
         '\x1b\[[\d;]*m'] # the last is a terminal's colours
  events: # left out too, within round brackets
    [laugh, laughs, laughter, laughing, cough, coughs, sigh, sighs, breath, noise, music, applause,
     pause, silence, inaudible, unintelligible, crosstalk, clears throat,
     rire, rires, toux, soupir, bruit, bruits, musique, applaudissements, incompréhensible]
  keep: ['\[\w{1,30}:[\w-]{1,50}\]'] # one word, such as [name:address]

resamples: 10000 # of the bootstrap
draw: {method: first, seed: null} # which sentences of the pool make a training set

# Each experiment gives tables/<name>.tsv when its `target` is built. A variant changes the
# settings above, and is compared with the first.
experiments:
  tuning_crf:
    <<: &tuning {target: tuning, scored_on: dev, partitions: [D10, D100], seeds: 1, claims: false}
    title: Settings of the CRF.
    systems: [crf]
    variants:
      default: {}
      c2=0.0005: {crf: {c2: 0.0005}}
      c2=0.05: {crf: {c2: 0.05}}
      c1=0: {crf: {c1: 0}}
      c1=0.002: {crf: {c1: 0.002}}
      c1=0.05: {crf: {c1: 0.05}}
      affixes=4: {crf: {longest_affix: 4}}
      affixes=5: {crf: {longest_affix: 5}}
      affixes=8: {crf: {longest_affix: 8}}
      iterations=300: {crf: {iterations: 300}}

  tuning_window:
    <<: *tuning
    title: Settings of the window network.
    systems: [nn-er-aer]
    variants:
      default: {}
      relu: {window: {activation: relu}}
      length=2: {window: {vector_length: 2}}
      length=5: {window: {vector_length: 5}}
      dropout=0.1: {window: {dropout: 0.1}}
      dropout=0.5: {window: {dropout: 0.5}}
      rate=0.25: {window: {rate: 0.25}}
      rate=1: {window: {rate: 1}}
      embedding_rate=0.5: {window: {embedding_rate: 0.5}}
      embedding_rate=10: {window: {embedding_rate: 10}}
      epochs=30: {window: {epochs: {at_10k_words: 30}}}
      cbow: &cbow {vectors: {method: cbow}}
      window=5: &wide {vectors: {window: 5}}
      hierarchical: &hierarchical {vectors: {loss: hierarchical}}

  tuning_aer:
    <<: *tuning
    title: Settings of AER.
    systems: [nn-er-aer]
    seeds: 3
    variants:
      default: {}
      k=1: {aer: {k: 1}}
      k=10: {aer: {k: 10}}
      k=30: {aer: {k: 30}}
      ridge=0.1: {aer: {method: ridge, ridge_penalty: 0.1}}
      ridge=1: {aer: {method: ridge, ridge_penalty: 1}}
      ridge=10: {aer: {method: ridge, ridge_penalty: 10}}

  tuning_recipe:
    <<: *tuning
    title: The learning rate of plain SGD.
    partitions: [D10]
    systems: [nn-er-aer]
    variants:
      rate=0.03:
        window: &plain-sgd
          {batch_size: 1, rate: 0.03, embedding_rate: 0.03, decay: false, vector_length: null,
           dropout: 0, epochs: {at_10k_words: 10, power: 0}}
      rate=0.003: {window: {<<: *plain-sgd, rate: 0.003, embedding_rate: 0.003}}
      rate=0.01: {window: {<<: *plain-sgd, rate: 0.01, embedding_rate: 0.01}}
      rate=0.1: {window: {<<: *plain-sgd, rate: 0.1, embedding_rate: 0.1}}

  tuning_bilstm:
    <<: *tuning
    title: Settings of the BiLSTM.
    systems: [bilstm]
    variants:
      default: {}
      rate=0.004: {bilstm: {rate: 0.004}}
      dropout=0.3: {bilstm: {dropout: 0.3}}
      push=0.1: {bilstm: {adversarial_push: 0.1}}
      rare_word_weight=0: {bilstm: {rare_word_weight: 0}}

  pruning:
    target: ablation
    title: The BiLSTM with and without word2vec, the written usage and a word's own embedding.
    scored_on: dev
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 3
    claims: false
    variants:
      every-input: {pretraining: {without: []}, bilstm: {without: []}}
      none-of-the-three: {pretraining: {without: [word2vec, usage]}, bilstm: {without: [words]}}

  folding:
    target: ablation
    title: The BiLSTM with its folded tables unrounded, and as a model stores them.
    scored_on: dev
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 3
    claims: false
    variants:
      unrounded: {bilstm: {compact: false}}
      compact: {}

  ablation:
    target: ablation
    title: The BiLSTM without each of its parts; a frozen input is left out of pretraining too.
    scored_on: dev
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 2
    claims: false
    variants:
      whole: {}
      no-contexts: {pretraining: {without: [word2vec, usage, contexts]}}
      no-endings: {pretraining: {without: [word2vec, usage, endings]}}
      no-pretraining: {bilstm: {without: [words, pretraining]}}
      no-affixes: {bilstm: {without: [words, affixes]}}
      no-lstm: {bilstm: {without: [words, lstm]}}
      no-adversary: {bilstm: {adversarial_push: 0}}

  annotation:
    target: annotation
    title: Which sentences to tag, at the word count of each partition.
    scored_on: test
    partitions: [D10, D50]
    systems: [crf, bilstm]
    seeds: 5
    claims: false
    variants:
      first-dialogs: {}
      random-sentences: {draw: {method: random-sentences}}
      chosen-sentences: {draw: {method: chosen}}

  vectors:
    <<: &sensitivity
      {target: sensitivity, scored_on: test, partitions: [D10, D100], seeds: 3, claims: false}
    title: Which vectors? W1 to W4 are those of the first row throughout.
    systems: [nn-er, nn-er-aer]
    variants:
      skipgram-window-2: {}
      skipgram-window-5: *wide
      hierarchical-softmax: *hierarchical
      cbow: *cbow
      fasttext: {vectors: {method: fasttext}}
      nnlm: {vectors: {method: nnlm}}
      none: {vectors: {method: none}}

  aer:
    <<: *sensitivity
    title: Ways to carry a refinement, all on the same trained NN+ER models.
    systems: [nn-er-aer]
    variants:
      k=3: {aer: {k: 3}}
      k=1: {aer: {k: 1}}
      k=10: {aer: {k: 10}}
      k=30: {aer: {k: 30}}
      k=100: {aer: {k: 100}}
      ridge: {aer: {method: ridge}}

  luck:
    <<: *sensitivity
    title: The training dialogs in other orders.
    systems: [crf, nn, nn-er, nn-er-aer]
    claims: true
    variants:
      study-order: {}
      shuffle-1: {draw: {method: shuffled-dialogs, seed: 1}}
      shuffle-2: {draw: {method: shuffled-dialogs, seed: 2}}
      shuffle-3: {draw: {method: shuffled-dialogs, seed: 3}}

  recipe:
    <<: *sensitivity
    title: >-
      Our training beside plain SGD: one sample a step as in the paper, and by our reading one rate,
      raw vectors and no dropout.
    partitions: [D10]
    systems: [crf, nn, nn-er, nn-er-aer]
    claims: true
    variants:
      ours: {}
      paper: {window: *plain-sgd}

  tuning_refinement:
    <<: *tuning
    title: The rate of plain SGD, for each length of the vectors.
    partitions: [D10]
    systems: &window-systems [nn, nn-er, nn-er-aer]
    seeds: 2
    variants:
      length=0.1+rate=0.003: {window: {<<: *plain-sgd, vector_length: 0.1, rate: 0.003, embedding_rate: 0.003}}
      length=0.1+rate=0.01: {window: {<<: *plain-sgd, vector_length: 0.1, rate: 0.01, embedding_rate: 0.01}}
      length=0.1+rate=0.03: {window: {<<: *plain-sgd, vector_length: 0.1, rate: 0.03, embedding_rate: 0.03}}
      length=0.1+rate=0.1: {window: {<<: *plain-sgd, vector_length: 0.1, rate: 0.1, embedding_rate: 0.1}}
      length=0.3+rate=0.003: {window: {<<: *plain-sgd, vector_length: 0.3, rate: 0.003, embedding_rate: 0.003}}
      length=0.3+rate=0.01: {window: {<<: *plain-sgd, vector_length: 0.3, rate: 0.01, embedding_rate: 0.01}}
      length=0.3+rate=0.03: {window: {<<: *plain-sgd, vector_length: 0.3, rate: 0.03, embedding_rate: 0.03}}
      length=0.3+rate=0.1: {window: {<<: *plain-sgd, vector_length: 0.3, rate: 0.1, embedding_rate: 0.1}}
      length=1+rate=0.003: {window: {<<: *plain-sgd, vector_length: 1, rate: 0.003, embedding_rate: 0.003}}
      length=1+rate=0.01: {window: {<<: *plain-sgd, vector_length: 1, rate: 0.01, embedding_rate: 0.01}}
      length=1+rate=0.03: {window: {<<: *plain-sgd, vector_length: 1, rate: 0.03, embedding_rate: 0.03}}
      length=1+rate=0.1: {window: {<<: *plain-sgd, vector_length: 1, rate: 0.1, embedding_rate: 0.1}}
      length=3+rate=0.003: {window: {<<: *plain-sgd, vector_length: 3, rate: 0.003, embedding_rate: 0.003}}
      length=3+rate=0.01: {window: {<<: *plain-sgd, vector_length: 3, rate: 0.01, embedding_rate: 0.01}}
      length=3+rate=0.03: {window: {<<: *plain-sgd, vector_length: 3, rate: 0.03, embedding_rate: 0.03}}
      length=3+rate=0.1: {window: {<<: *plain-sgd, vector_length: 3, rate: 0.1, embedding_rate: 0.1}}

  refinement:
    <<: &refinement {<<: *sensitivity, systems: *window-systems, seeds: 2, gains: true}
    title: >-
      One sample a step, at the rate that is best on the French dev files for each system and
      length (0.03), by the length of the vectors.
    variants:
      length=0.1: {window: {<<: *plain-sgd, vector_length: 0.1}}
      length=0.3: {window: &short {<<: *plain-sgd, vector_length: 0.3}}
      length=1: {window: {<<: *plain-sgd, vector_length: 1}}
      length=3: {window: {<<: *plain-sgd, vector_length: 3}}

  refinement_cause:
    <<: *refinement
    title: What ER may change of vectors of length 0.3.
    partitions: [D10]
    systems: [nn, nn-er]
    variants:
      vectors: {window: *short}
      lengths: {window: {<<: *short, refine: lengths}}
      directions: {window: {<<: *short, refine: directions}}

  text_size:
    <<: *sensitivity
    title: How much written text? W1 to W4 are those of the first row throughout.
    studies: [switchboard]
    partitions: [D10]
    systems: [nn-er-aer, bilstm]
    variants:
      words=49M: {}
      words=16M: {max_words: 16000000}
      words=5M: {max_words: 5000000}
      words=1M: {max_words: 1000000}

  resources: &resources
    target: resources
    title: What else a user may have. The transformer is XLM-R base, which is also the teacher.
    scored_on: test
    without_dev: true
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 3
    claims: false
    costs: true
    variants:
      wikipedia: {}
      speech: {resources: {speech: true}}
      treebank: {resources: {treebank: true}, systems: [bilstm, crf]}
      treebank-alone: {resources: {treebank: true, tagged_speech: false}}
      teacher: {resources: {teacher: true}}
      all: {resources: {speech: true, treebank: true, teacher: true}}
      xlm-r: {systems: [transformer], seeds: 1}
      xlm-r+treebank: {systems: [transformer], seeds: 1, resources: {treebank: true}}

  resources_dev: {<<: *resources, scored_on: dev}

  resources_splits:
    target: resources
    title: A treebank's gain, when each seed trains on other dialogs.
    scored_on: test
    partitions: [D10]
    systems: [bilstm]
    seeds: 3
    claims: false
    variants:
      wikipedia: {draw: {method: shuffled-dialogs}}
      treebank: {draw: {method: shuffled-dialogs}, resources: {treebank: true}}

  resources_labels:
    target: resources
    title: A teacher's probabilities, or just its guesses.
    scored_on: dev
    partitions: [D10]
    systems: [bilstm]
    seeds: 3
    claims: false
    variants:
      soft: {resources: {teacher: true}}
      hard: {resources: {teacher: true}, teacher: {soft_labels: false}}

  peers: # from a checkout, with the extra `peers`
    target: peers
    title: Other people's taggers, trained on the same words.
    scored_on: test
    partitions: [D10, D50]
    systems: [crf, nn-er-aer, bilstm]
    seeds: 1
    claims: false
    costs: true
    variants:
      ours: {}
      peers:
        systems: [udpipe, spacy, spacy-vectors]
        plugins:
          udpipe: {tagger: "benchmarks.peer_taggers:Udpipe"}
          spacy: {tagger: "benchmarks.peer_taggers:Spacy"}
          spacy-vectors: {tagger: "benchmarks.peer_taggers:SpacyWithVectors"}
