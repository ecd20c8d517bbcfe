# What `lexadapt starter LANGUAGE` builds a model from. Add a language in a config of your own, under
# the same keys. docs/config.md explains them. These files are pinned in studies.yaml.

starters:
  fr:
    description: spoken French
    credits:
      - >-
        UD French-ParisStories 2.17, CC BY-SA 4.0: Kim Gerdes, Sylvain Kahane and Menel Mahamdi, with
        students of Sorbonne Nouvelle and Plurital
      - >-
        UD French-Rhapsodie 2.17, CC BY-SA 4.0: Kim Gerdes, Sylvain Kahane, Mariam Nakhlé, Chunxiao
        Yan, Aline Etienne and Marine Courtin
      - >-
        UD French-GSD 2.16, CC BY-SA 4.0: de Marneffe, Guillaume, McDonald, Suhr, Nivre, Grioni,
        Dickerson and Perrier
      - "French Wikipedia, CC BY-SA: its contributors"
    spoken: [ud/fr_parisstories-ud-train.conllu, ud/fr_rhapsodie-ud-train.conllu]
    written: [ud/fr_gsd-ud-dev.conllu, ud/fr_gsd-ud-test.conllu]
    tag_column: upos
    punctuation: [PUNCT]
    wikipedia: fr
    tokeniser: # the treebanks teach the rest
      prefixes: [c', ç', d', j', l', m', n', s', t', qu', jusqu', lorsqu', puisqu', quoiqu', presqu']
      suffixes: [-t-il, -t-elle, -t-on, -je, -tu, -il, -elle, -on, -nous, -vous, -ils, -elles, -ce,
                 -moi, -toi, -lui, -y, -en, -là, -ci]
      whole: [c'est-à-dire, rendez-vous, m., mme.]
      contractions: {au: [à, le], aux: [à, les]}
    fillers:
      anywhere: [euh, heu, hum, hein]
      openers: [ah, oh, eh, bah, ben, mh, mmh]
      labels: {upos: INTJ}
    settings:
      max_words: 3000000
      pretraining: {words: 2500000}
      bilstm: {layers: {epochs: {at_10k_words: 16}}}

  en:
    description: English
    credits:
      - >-
        UD English-EWT 2.16, CC BY-SA 4.0: Silveira, Dozat, Manning, Schuster, Chi, Bauer, Connor, de
        Marneffe, Schneider, Bowman, Zhu and Galbraith
      - "English Wikipedia, CC BY-SA: its contributors"
    spoken: []
    written: [ud/en_ewt-ud-dev.conllu, ud/en_ewt-ud-test.conllu]
    tag_column: xpos # the Penn tags; UPOS is a layer
    punctuation: [",", ".", ":", "``", "''", -LRB-, -RRB-, HYPH, NFP]
    wikipedia: en
    tokeniser:
      prefixes: [y']
      suffixes: [n't, "'s", "'m", "'re", "'ve", "'ll", "'d"]
      whole: [mr., mrs., ms., dr., prof., st., jr., sr., inc., corp., ltd., vs., etc.,
              "'cause", "'em", "'til", "'bout", "'kay", ol']
      whole_endings: [in']
      contractions: {cannot: [can, not], gonna: [gon, na], wanna: [wan, na], gotta: [got, ta],
                     lemme: [lem, me], gimme: [gim, me]}
    fillers:
      anywhere: [uh, uh, uh, um, um, er, erm, like]
      openers: [well, well, oh, oh, yeah, yeah, "yes", "no", okay, right, uh-huh, um-hum, mm-hmm, mhm,
                huh-uh, uh-uh, huh, hm, hmm, mm, ah, wow, gosh, gee, yep, nope]
      labels: {upos: INTJ, xpos: UH}
      respellings: {going to: gon na, want to: wan na, got to: got ta, you know: y' know,
                    let me: lem me, because: "'cause", them: "'em", until: "'til", -ing: -in'}
    settings:
      max_words: 5000000
      bilstm: {layers: {epochs: {at_10k_words: 24}}}
