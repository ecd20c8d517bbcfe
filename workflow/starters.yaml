# What `lexadapt starter LANGUAGE` builds a model from. Add a language in a config of your own, under
# the same keys. docs/config.md explains them. The files of a study are pinned in studies.yaml.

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
      - "UD French-Sequoia 2.16, LGPL-LR: Candito, Seddah, Perrier and Guillaume"
    spoken: [ud/fr_parisstories-ud-train.conllu, ud/fr_rhapsodie-ud-train.conllu]
    written:
      - ud/fr_gsd-ud-dev.conllu
      - ud/fr_gsd-ud-test.conllu
      - ud/fr_sequoia-ud-train.conllu
      - ud/fr_sequoia-ud-dev.conllu
      - ud/fr_sequoia-ud-test.conllu
    tag_column: upos
    punctuation: [PUNCT]
    wikipedia: fr
    tokeniser: # the treebanks teach the rest
      prefixes: [c', ç', d', j', l', m', n', s', t', y', qu', jusqu', lorsqu', puisqu', quoiqu', presqu']
      suffixes: [-t-il, -t-elle, -t-on, -je, -tu, -il, -elle, -on, -nous, -vous, -ils, -elles, -ce,
                 -moi, -toi, -lui, -le, -la, -les, -leur, -y, -en, -là, -ci]
      whole: [c'est-à-dire, rendez-vous, m., mme.]
      contractions: {au: [à, le], aux: [à, les]}
    fillers:
      anywhere: [euh, heu, hum, hein]
      labels: {upos: INTJ}
      fragment_labels: {upos: X}
    without: [fillers] # its speech has enough, so they stand only within repairs
    settings:
      encoder: {name: FacebookAI/xlm-roberta-base, layers: 10}
      max_words: 7000000
      contexts: {vocabulary: 170000}
      bilstm:
        rate: 0.004
        adversarial_push: 0
        batch_words: 100
        with_encoder: {dropout: 0.15, bare_share: 0.55}
        layers: {weight: 0.5, dropout: 0.25, epochs: {at_10k_words: 36, at_least: 4}}
        turns: {epochs: {at_10k_words: 10}, thresholds: {starts: 0.28, retraced: 0.3}}
    downloads:
      ud/fr_sequoia-ud-train.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/0e45d60d0d6fc41cc4a7a33e33afa8f0a72066d4/fr_sequoia-ud-train.conllu
        sha256: 56424954edf9d20a4d1184e37bfe931fb7c64da82bf2a587b4f35b828d79d767
      ud/fr_sequoia-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/0e45d60d0d6fc41cc4a7a33e33afa8f0a72066d4/fr_sequoia-ud-dev.conllu
        sha256: a5138dc5e8886484c2f8919e97113f56b9e4329e5cf2a999c021d6ee45e8b45d
      ud/fr_sequoia-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_French-Sequoia/0e45d60d0d6fc41cc4a7a33e33afa8f0a72066d4/fr_sequoia-ud-test.conllu
        sha256: a650e7a223fe191009ded17cedae740659449be20354bd68205c376de4ddef2d

  en:
    description: English
    credits:
      - >-
        UD English-EWT 2.16, CC BY-SA 4.0: Silveira, Dozat, Manning, Schuster, Chi, Bauer, Connor, de
        Marneffe, Schneider, Bowman, Zhu and Galbraith
      - "UD English-ESLSpok 2.16, CC BY-SA 4.0: Kyle, Eguchi, Miller and Sither"
      - >-
        UD English-CHILDES 2.16, CC BY-SA 4.0: Yang, Ju, Bu, Liu and Schneider, from TalkBank's
        transcripts
      - >-
        The AMI Meeting Corpus, CC BY 4.0: Carletta and others, as Zhong and others give it in QMSum
    spoken: # CHILDES's Emma and Thomas are kept for scoring
      - ud/en_eslspok-ud-train.conllu
      - ud/en_eslspok-ud-dev.conllu
      - ud/en_eslspok-ud-test.conllu
      - childes/Abe_kuczaj_eud_gold.conllu
      - childes/Adam_Brown_eud_gold.conllu
      - childes/Laura_Braunwald_eud_gold.conllu
      - childes/Lily_Providence_eud_gold.conllu
      - childes/Naima_Providence_eud_gold.conllu
      - childes/Roman_Weist_eud_gold.conllu
      - childes/Sarah_Brown_eud_gold.conllu
    written: [ud/en_ewt-ud-train.conllu, ud/en_ewt-ud-dev.conllu, ud/en_ewt-ud-test.conllu]
    untagged: [ami/val.jsonl, ami/test.jsonl]
    same_guidelines: true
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
                    let me: lem me, because: "'cause", them: "'em", until: "'til", -ing: -in',
                    do n't know: du n no, is/AUX: "'s", has/AUX: "'s", had/AUX: "'d", would/AUX: "'d"}
    settings:
      encoder: {name: distilbert/distilroberta-base}
      max_words: 12000000
      contexts: {vocabulary: 170000}
      bilstm:
        rate: 0.004
        adversarial_push: 0
        batch_words: 70
        case_dropout: 0.25
        with_encoder: {thresholds: {starts: 0.2, retraced: 0.5}}
        layers: {weight: 0.5, dropout: 0.2, epochs: {at_10k_words: 1, at_least: 6}}
        turns: {batch_words: 70, epochs: {at_10k_words: 1, at_least: 2},
                thresholds: {starts: 0.2, retraced: 0.5}}
    downloads:
      ud/en_ewt-ud-train.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-train.conllu
        sha256: 3fb78e2b55482c8ee00caa653af436c88c9e5bc9a73ce26e4ae3ddc79d2b7e7b
      ud/en_eslspok-ud-train.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-ESLSpok/379c8630a901a69acbfa00633e50e12eac4a2f4a/en_eslspok-ud-train.conllu
        sha256: 2d98d2a9520fbc9e20154ab0b51bb688d704c3c59b0e9ae09d82df0a4b1c6330
      ud/en_eslspok-ud-dev.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-ESLSpok/379c8630a901a69acbfa00633e50e12eac4a2f4a/en_eslspok-ud-dev.conllu
        sha256: 7034c651d3deec369149139a75da31a61e673b9735ae88589695ab1d2d235000
      ud/en_eslspok-ud-test.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-ESLSpok/379c8630a901a69acbfa00633e50e12eac4a2f4a/en_eslspok-ud-test.conllu
        sha256: 7d3b37af353205dc3b2964937e7c511e7763cdca25ec9c830638a2540ffe04be
      childes/Abe_kuczaj_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Abe_kuczaj_eud_gold.conllu
        sha256: 304ec90c005f4d03793f1fcf8ed62f703a3e948a03ec50f73dbe4cf453c4c304
      childes/Adam_Brown_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Adam_Brown_eud_gold.conllu
        sha256: b7662f052a547720c623e37bbf354e96e9f3dad6f8e59e63fb4f0af47f735114
      childes/Laura_Braunwald_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Laura_Braunwald_eud_gold.conllu
        sha256: 780a8ee6c0e95777ee31721436c4ee39ee56c3d8cf3fa04a6a30585ad14d5ecb
      childes/Lily_Providence_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Lily_Providence_eud_gold.conllu
        sha256: ab7250de0d76fb2f2abaefb7af1cda392fbceb97836ce8bc02f6cef6d5c639db
      childes/Naima_Providence_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Naima_Providence_eud_gold.conllu
        sha256: c9dc7f20b6a72ce91bfa5e17adbfed66f46bf398fc3bf2f725646d3868e9f80e
      childes/Roman_Weist_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Roman_Weist_eud_gold.conllu
        sha256: 213111ace9880fdc1adda653a1a942df1a528943b0e98e97be06ed61d0603aac
      childes/Sarah_Brown_eud_gold.conllu:
        url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-CHILDES/b9279199e54b433ac6d7c392738d1f2028278dec/not-to-release/CHILDES_gold/Sarah_Brown_eud_gold.conllu
        sha256: 9e5062f8ecfe9c3770b533b7fb19ced0e7728ec84369a3658726cbeb2d8d6638
      ami/val.jsonl:
        url: https://raw.githubusercontent.com/Yale-LILY/QMSum/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e/data/Product/jsonl/val.jsonl
        sha256: 6cb3e5acb654b46b677c5881605bbbe9e6ff6ed28c807ce6600172515d883639
      ami/test.jsonl:
        url: https://raw.githubusercontent.com/Yale-LILY/QMSum/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e/data/Product/jsonl/test.jsonl
        sha256: 682d74d4ebe12a456303349f0004b43d3151c720500d22354a9f04b03e739222
