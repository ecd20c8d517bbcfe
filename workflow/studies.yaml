# The studies: which speech, which written text, and how each is read.
# Add or change one in a config of your own, under the same keys. docs/config.md explains them.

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
  downloads: {} # pinned files, fetched if they are missing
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
    misc_features: true # also read Gender, Number and Tense from MISC, where spoken French has them
  keep_punctuation: false # speech has none, and it would flatter every system
  written: null # dumps or plain text
  max_words: 50000000 # of that text, or `all`. `lexadapt embed` takes as many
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
  # Add the rules by which the training pool is cut. Null does so unless the study has a `tokeniser`.
  learn_tokeniser: null
  outside: {} # other tools' predictions, as NAME: "theirs/{train}.conllu"
  treebanks: [] # written and tagged, for `resources`
  untagged: null # transcripts, for `resources`; null takes the words of the pool
  reference: null # the experiments that `reference` builds; null takes all that need no extra

studies:
  decoda:
    description: RATP-DECODA calls, with French Wikipedia
    train: [decoda/train]
    test: [decoda/test]
    layout: {dialogs: file} # a guess, as we have never seen the files; they may be latin-1
    max_words: all # as the paper did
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
    layout: {dialogs: sent_id, drop_tags: [PUNCT], misc_features: false}
    <<: *french-wikipedia
    max_words: 7200000 # as many as our references rest on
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
    reference:
      [luck, luck_k1, luck_k10, recipe, crf_weights, unseen, crf_vectors, refinement,
       refinement_cause, text_size, text_size_bilstm]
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
      snakemake --cores 8 --config study=switchboard
    seeds: 1 # so that a first run is short
    train: ["lexadapt:sample/train.txt"]
    dev: ["lexadapt:sample/dev.txt"]
    test: ["lexadapt:sample/test.txt"]
    layout: {format: inline}
    written: gensim:enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2
