# The experiments. Each gives tables/<name>.tsv when its `target` is built. A variant changes the
# settings of config.yaml, and is compared with the first. docs/config.md explains the keys.

experiments:
  # Each CRF is tuned on the French dev files as the networks are, by the mean of its error on all
  # words at two sizes. The steps go in this order, and each keeps the earlier choices.
  # 1. Features: the lowest mean, over the weight of the word, that of its context, and the n-grams.
  # 2. Penalties: likewise. `all_possible_states` multiplies the weights by the number of tags, so
  #    it is taken only if its best mean is lower by over 0.15: what the networks give up for speed.
  # 3. The rest: a setting changes if that lowers the mean by over 0.05.
  # A grid is extended where its best value is at its edge, and beats the next by over 0.05.
  tuning_crf_features:
    <<: &tuning-crf
      <<: &tuning {target: tuning, scored_on: dev, partitions: [D10, D100], seeds: 1, claims: false}
      systems: [crf]
      shows: means
    title: The features of the CRF, with c1 = 0.01 and c2 = 0.005.
    all_variants: {crf: {c1: 0.01, c2: 0.005, all_possible_states: false, longest_affix: 6}}
    grid:
      - word=1: {crf: {word_weight: 1}}
        word=2: {crf: {word_weight: 2}}
        word=4: {crf: {word_weight: 4}}
      - context=1: {crf: {context_weight: 1}}
        context=0.5: {crf: {context_weight: 0.5}}
        context=0.25: {crf: {context_weight: 0.25}}
      - ngram=3: {crf: {longest_ngram: 3}}
        ngram=2: {crf: {longest_ngram: 2}}
        ngram=1: {crf: {longest_ngram: 1}}

  tuning_crf_penalties:
    <<: *tuning-crf
    title: The penalties of the CRF, and whether every feature has a weight for every tag.
    all_variants: {crf: {word_weight: 2, context_weight: 0.5, longest_ngram: 2, longest_affix: 6}}
    grid:
      - states=seen: {crf: {all_possible_states: false}}
        states=all: {crf: {all_possible_states: true}}
      - c1=0: {crf: {c1: 0}}
        c1=0.01: {crf: {c1: 0.01}}
        c1=0.05: {crf: {c1: 0.05}}
      - c2=0.0005: {crf: {c2: 0.0005}}
        c2=0.005: {crf: {c2: 0.005}}
        c2=0.05: {crf: {c2: 0.05}}
    variants:
      states=seen+c1=0+c2=0.00005: {crf: {all_possible_states: false, c1: 0, c2: 0.00005}}

  tuning_crf:
    <<: *tuning-crf
    title: The other settings of the CRF.
    variants:
      affixes=6+iterations=100: {crf: {longest_affix: 6, iterations: 100}}
      affixes=4: {crf: {longest_affix: 4, iterations: 100}}
      affixes=8: {crf: {longest_affix: 8, iterations: 100}}
      iterations=300: {crf: {longest_affix: 6, iterations: 300}}

  # The three networks share one recipe, chosen on the French dev files by their mean error on all
  # words, and never by ER's gain. The steps go in this order, and each keeps the earlier choices.
  # 1. Vectors: take each kind at its best rate for each size, and choose the lowest mean of the two
  #    sizes. Kinds differ in their norm, and so in the rate that suits them.
  # 2. Activation: likewise.
  # 3. Rate: likewise, as the best rate does not fall with the size. Epochs: the power of the corpus
  #    size that passes through the best number for each size. A tie within 0.05 goes to fewer, and
  #    a number that would give the largest English size more than 4 epochs is too slow.
  # 4. K: the lowest mean of the two sizes, among the values above 1. With one neighbour, the
  #    paper's weighted sum would never be used.
  # 5. Samples a step: the most, of 32 and 16, whose mean error is within 0.15 of one sample's at
  #    both sizes.
  # A grid is extended where its best value is at its edge, and beats the next by over 0.05.
  tuning_vectors:
    <<: &tuning-networks
      {<<: *tuning, systems: &window-systems [nn, nn-er, nn-er-aer], shows: means}
    title: The method and window of word2vec, with tanh, 10 epochs and K = 10.
    grid:
      - cbow: {vectors: {method: cbow}}
        skipgram: {vectors: {method: skipgram}}
      - window=1: {vectors: {window: 1}}
        window=2: {vectors: {window: 2}}
        window=5: {vectors: {window: 5}}
      - &rates
        rate=0.003: {window: {rate_per_sample: 0.003}}
        rate=0.01: {window: {rate_per_sample: 0.01}}
        rate=0.03: {window: {rate_per_sample: 0.03}}
      - tanh:
          window: {activation: tanh, batch_size: 16, epochs: {at_10k_words: 10, power: 0}}
          aer: {k: 10}
    variants:
      skipgram+window=1+rate=0.1+tanh: &fastest
        vectors: {method: skipgram, window: 1}
        window:
          {activation: tanh, batch_size: 16, epochs: {at_10k_words: 10, power: 0},
           rate_per_sample: 0.1}
        aer: {k: 10}
      skipgram+window=2+rate=0.1+tanh: {<<: *fastest, vectors: {method: skipgram, window: 2}}
      skipgram+window=5+rate=0.1+tanh: {<<: *fastest, vectors: {method: skipgram, window: 5}}

  tuning_activation:
    <<: *tuning-networks
    title: The activation, with 10 epochs and K = 10.
    grid:
      - window=1: &chosen-vectors
          vectors: {method: skipgram, window: 1}
          window: {batch_size: 16, epochs: {at_10k_words: 10, power: 0}}
          aer: {k: 10}
      - relu: &relu {window: {activation: relu}}
        tanh: {window: {activation: tanh}}
      - *rates

  tuning_sgd:
    <<: *tuning-networks
    title: The rate and the epochs, with K = 10.
    grid:
      - window=1: *chosen-vectors
      - relu: *relu
      - *rates
      - epochs=5: {window: {epochs: {at_10k_words: 5}}, partitions: [D100]}
        epochs=10: {window: {epochs: {at_10k_words: 10}}}
        epochs=20: {window: {epochs: {at_10k_words: 20}}}
        epochs=40: {window: {epochs: {at_10k_words: 40}}, partitions: [D10]}
        epochs=80: {window: {epochs: {at_10k_words: 80}}, partitions: [D10]}

  tuning_aer:
    <<: *tuning
    title: Settings of AER.
    systems: [nn-er-aer]
    seeds: 2
    grid:
      - samples=16: {window: {batch_size: 16}}
      - k=1: {aer: {k: 1}}
        k=3: {aer: {k: 3}}
        k=10: {aer: {k: 10}}
        k=30: {aer: {k: 30}}
        k=100: {aer: {k: 100}}

  tuning_batch:
    <<: *tuning-networks
    title: The samples of a step, with K = 10.
    seeds: 2
    variants:
      samples=1: {window: {batch_size: 1}, aer: {k: 10}}
      samples=16: {window: {batch_size: 16}, aer: {k: 10}}
      samples=32: {window: {batch_size: 32}, aer: {k: 10}}

  # The CRF with vectors takes the CRF's first two steps, after a first one for the norm and the reach.
  tuning_crf_vectors:
    <<: &tuning-crf-vectors {<<: *tuning-crf, partitions: [D10, D50], systems: [crf-vectors]}
    title: Settings of the CRF with vectors.
    all_variants:
      crf_vectors: {word_weight: 1, context_weight: 1, longest_ngram: 3, all_possible_states: false}
    grid:
      - c2=0.005: {vectors: {window: 1}, crf_vectors: {c1: 0.01, c2: 0.005}}
      - reach=0: {crf_vectors: {reach: 0}}
        reach=1: {crf_vectors: {reach: 1}}
      - norm=1: {crf_vectors: {vector_length: 1}}
        norm=3: {crf_vectors: {vector_length: 3}}
        norm=10: {crf_vectors: {vector_length: 10}}
    variants:
      c2=0.05+norm=3: {crf_vectors: {c1: 0.01, c2: 0.05, reach: 0, vector_length: 3}}
      c2=0.05+norm=5: {crf_vectors: {c1: 0.01, c2: 0.05, reach: 0, vector_length: 5}}
      c2=0.5+norm=3: {crf_vectors: {c1: 0.01, c2: 0.5, reach: 0, vector_length: 3}}
      c2=0.5+norm=5: {crf_vectors: {c1: 0.01, c2: 0.5, reach: 0, vector_length: 5}}
      c2=0.05+c1=0+norm=5: {crf_vectors: {c1: 0, c2: 0.05, reach: 0, vector_length: 5}}
      c2=0.05+c1=0.1+norm=5: {crf_vectors: {c1: 0.1, c2: 0.05, reach: 0, vector_length: 5}}
      c2=0.05+c1=0.1+norm=3: {crf_vectors: {c1: 0.1, c2: 0.05, reach: 0, vector_length: 3}}
      c2=0.05+c1=0.3+norm=5: {crf_vectors: {c1: 0.3, c2: 0.05, reach: 0, vector_length: 5}}

  tuning_crf_vectors_features:
    <<: *tuning-crf-vectors
    title: The features of the CRF with vectors, with c1 = 0.1 and c2 = 0.05.
    all_variants: {crf_vectors: {c1: 0.1, c2: 0.05, all_possible_states: false}}
    grid:
      - word=1: {crf_vectors: {word_weight: 1}}
        word=2: {crf_vectors: {word_weight: 2}}
      - context=1: {crf_vectors: {context_weight: 1}}
        context=0.5: {crf_vectors: {context_weight: 0.5}}
      - ngram=3: {crf_vectors: {longest_ngram: 3}}
        ngram=2: {crf_vectors: {longest_ngram: 2}}
        ngram=1: {crf_vectors: {longest_ngram: 1}}
    variants:
      word=0.5+context=1+ngram=2: {crf_vectors: {word_weight: 0.5, context_weight: 1, longest_ngram: 2}}
      word=1+context=2+ngram=2: {crf_vectors: {word_weight: 1, context_weight: 2, longest_ngram: 2}}

  tuning_crf_vectors_penalties:
    <<: *tuning-crf-vectors
    title: The penalties of the CRF with vectors, and whether every feature has a weight for every tag.
    grid:
      - states=seen+c2=0.005: {crf_vectors: {all_possible_states: false, c2: 0.005}}
        states=seen+c2=0.05: {crf_vectors: {all_possible_states: false, c2: 0.05}}
        states=all+c2=0.05: {crf_vectors: {all_possible_states: true, c2: 0.05}}
      - c1=0.03: {crf_vectors: {c1: 0.03}}
        c1=0.1: {crf_vectors: {c1: 0.1}}
        c1=0.3: {crf_vectors: {c1: 0.3}}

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
      no-pretraining: {bilstm: {without: [pretraining]}}
      no-affixes: {bilstm: {without: [affixes]}}
      no-written-case: {bilstm: {without: [written_case]}}
      no-lstm: {bilstm: {without: [lstm]}}
      no-adversary: {bilstm: {adversarial_push: 0}}

  annotation: &annotation
    target: annotation
    title: Which sentences to tag, at the word count of each partition.
    scored_on: test
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 5
    claims: false
    variants:
      first-dialogs: {seeds: study}
      random-sentences: {draw: {method: random-sentences}}
      chosen-sentences: {draw: {method: chosen}}

  annotation_crf: {<<: *annotation, systems: [crf]}

  vectors:
    <<: &sensitivity
      {target: sensitivity, scored_on: test, partitions: [D10, D100], seeds: 3, claims: false}
    title: Which vectors? W1 to W4 are those of the first row throughout.
    systems: [nn-er, nn-er-aer]
    seeds: 2
    variants:
      default: {seeds: study}
      window-5: {vectors: {window: 5}}
      hierarchical-softmax: {vectors: {loss: hierarchical}}
      cbow: {vectors: {method: cbow}}
      fasttext: {vectors: {method: fasttext}}
      nnlm: {vectors: {method: nnlm}}
      none: {vectors: {method: none}}

  aer:
    <<: *sensitivity
    title: Ways to carry a refinement, all on the same trained NN+ER models.
    seeds: study
    systems: [nn-er-aer]
    variants:
      k=1: {aer: {k: 1}}
      k=3: {aer: {k: 3}}
      k=10: {aer: {k: 10}}
      k=30: {aer: {k: 30}}
      k=100: {aer: {k: 100}}
      ridge: {aer: {method: ridge}}

  luck: &luck
    <<: *sensitivity
    title: Other draws of the training dialogs, and in French other runs of word2vec too.
    partitions: [D10, D50, D100]
    systems: &paper-systems [crf, nn, nn-er, nn-er-aer]
    seeds: 1 # so the spread across draws holds that of the seeds too
    claims: true
    across: true
    variants:
      study-order: {seeds: study}
      shuffle-1:
        draw: {method: shuffled-dialogs, seed: 1}
        in_study: {open-french: {vectors: {seed: 2}}}
      shuffle-2:
        draw: {method: shuffled-dialogs, seed: 2}
        in_study: {open-french: {vectors: {seed: 3}}}
      shuffle-3:
        draw: {method: shuffled-dialogs, seed: 3}
        in_study: {open-french: {vectors: {seed: 4}}}
      shuffle-4:
        draw: {method: shuffled-dialogs, seed: 4}
        in_study: {open-french: {vectors: {seed: 5}}}

  luck_k1: &luck-by-k
    <<: *luck
    title: The draws of `luck`, with one neighbour.
    systems: [nn-er, nn-er-aer]
    claims: false
    all_variants: {aer: {k: 1}}

  luck_k10:
    <<: *luck-by-k
    title: The draws of `luck`, with ten neighbours.
    all_variants: {aer: {k: 10}}

  recipe:
    <<: *sensitivity
    title: >-
      The default beside one sample a step, as in the paper, and beside a tuned training with scaled
      vectors, dropout, decay and a higher rate for the vectors.
    systems: *paper-systems
    claims: true
    variants:
      default: {seeds: study}
      one-sample: {window: {batch_size: 1}}
      tuned:
        window:
          {activation: tanh, vector_length: 3, dropout: 0.3, batch_size: 128, rate: 0.5,
           embedding_rate: 3, decay: true, epochs: {at_10k_words: 15, power: 0.5, at_least: 4}}

  crf_weights:
    <<: *sensitivity
    title: The CRF as it was tuned in French, beside one that gives every feature the same weight.
    partitions: [D10, D50, D100]
    systems: [crf]
    seeds: study
    variants:
      default: {}
      equal: {crf: {word_weight: 1, context_weight: 1, longest_ngram: 3, c1: 0.01, c2: 0.005}}

  unseen:
    <<: *sensitivity
    title: NN with the vectors of unseen words, and NN that reads every such word as unknown.
    partitions: [D10, D50, D100]
    systems: [crf, nn, nn-er]
    seeds: study
    shows: unseen
    variants:
      with-vectors: {}
      as-unknown: {window: {unseen_in_nn: unknown}}

  crf_vectors:
    <<: *sensitivity
    title: A CRF that has the networks' word vectors, beside the paper's systems.
    partitions: [D10, D50, D100]
    systems: [crf-vectors, crf, nn, nn-er-aer]
    seeds: study
    shows: systems
    variants:
      default: {}

  tasks:
    target: tasks
    title: The paper's claims on other tasks, each cast as tagging.
    studies: [open-french]
    scored_on: test
    partitions: [D10, D50, D100]
    systems: *paper-systems
    seeds: 3
    claims: false
    shows: verdicts
    variants:
      features: {task: feats}
      parsing: {task: parse}

  tuning_refinement:
    <<: *tuning
    title: The rate of plain SGD, for each length of the vectors.
    partitions: [D10]
    systems: *window-systems
    seeds: 2
    all_variants: &by-norm
      vectors: {window: 2}
      window: {activation: tanh, batch_size: 1, epochs: {at_10k_words: 10, power: 0}, rate_per_sample: 0.03}
      aer: {k: 3}
    grid:
      - &norms
        length=0.1: {window: {vector_length: 0.1}}
        length=0.3: {window: {vector_length: 0.3}}
        length=1: {window: {vector_length: 1}}
        length=3: {window: {vector_length: 3}}
      - <<: *rates
        rate=0.1: {window: {rate_per_sample: 0.1}}

  refinement:
    <<: &refinement {<<: *sensitivity, systems: *window-systems, seeds: 2, gains: true}
    title: >-
      One sample a step, at the rate that is best on the French dev files for each system and
      length (0.03), by the length of the vectors.
    all_variants: *by-norm
    variants: *norms

  refinement_cause:
    <<: *refinement
    title: What ER may change of vectors of length 0.3.
    partitions: [D10]
    systems: [nn, nn-er]
    all_variants: {<<: *by-norm, aer: {}}
    variants:
      vectors: {window: {vector_length: 0.3}}
      lengths: {window: {vector_length: 0.3, refine: lengths}}
      directions: {window: {vector_length: 0.3, refine: directions}}

  text_size: &text-size
    <<: *sensitivity
    title: How much written text? W1 to W4 are those of the first row throughout.
    studies: [switchboard]
    partitions: [D10]
    systems: [nn-er-aer]
    variants:
      words=49M: {seeds: study}
      words=16M: {max_words: 16000000}
      words=5M: {max_words: 5000000}
      words=1M: {max_words: 1000000}

  text_size_bilstm: {<<: *text-size, systems: [bilstm]}

  resources:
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
      wikipedia: {seeds: study}
      speech: {resources: {speech: true}}
      treebank: {resources: {treebank: true}}
      treebank-alone: {resources: {treebank: true, tagged_speech: false}}
      teacher: {resources: {teacher: true}}
      all: {resources: {speech: true, treebank: true, teacher: true}}
      xlm-r: {systems: [transformer], seeds: 1}
      xlm-r+treebank: {systems: [transformer], seeds: 1, resources: {treebank: true}}

  resources_encoder:
    target: resources
    title: A frozen pretrained encoder under our heads, alone and with a written treebank.
    scored_on: test
    without_dev: true
    partitions: [D10]
    systems: [bilstm]
    seeds: 1
    claims: false
    costs: true
    variants:
      wikipedia: {seeds: study}
      encoder: &frozen
        encoder: {name: FacebookAI/xlm-roberta-base}
        in_study: {switchboard: {encoder: {name: distilbert/distilroberta-base}}}
      encoder+treebank: {<<: *frozen, resources: {treebank: true}}

  resources_crf:
    target: resources
    title: The CRF with a written treebank.
    scored_on: test
    partitions: [D10, D50]
    systems: [crf]
    seeds: 1
    claims: false
    variants:
      speech: {}
      treebank: {resources: {treebank: true}}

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

  layers_dev:
    <<: &layers
      {target: layers, studies: [open-french], systems: [bilstm], claims: false, shows: layers}
    title: What further layers cost the tag, and what a written treebank adds.
    scored_on: dev
    partitions: [D10, D50]
    seeds: 3
    variants:
      tag-alone: {}
      speech: &row {layers: [lemma, feats, parse]}
      treebank: &at-D10 {<<: *row, resources: {treebank: true}, partitions: [D10], seeds: 1}
      tags+treebank: {<<: *at-D10, resources: {treebank: true, speech_layers: false}}

  layers:
    <<: *layers
    title: The whole row from one model, with the speech alone and with a written treebank.
    scored_on: test
    partitions: [D10, D50, Dall]
    without_dev: true
    with_dev_at: [Dall]
    seeds: 1
    variants:
      speech: *row
      treebank: {<<: *row, resources: {treebank: true}}

  peers: # from a checkout, with the extra `peers`
    target: peers
    title: Other people's taggers, trained on the same words.
    scored_on: test
    partitions: [D10, D50]
    systems: [bilstm]
    seeds: 1
    claims: false
    costs: true
    variants:
      ours: {seeds: study}
      peers:
        systems: [udpipe, spacy, spacy-vectors]
        plugins:
          udpipe: {tagger: "benchmarks.peer_taggers:Udpipe"}
          spacy: {tagger: "benchmarks.peer_taggers:Spacy"}
          spacy-vectors: {tagger: "benchmarks.peer_taggers:SpacyWithVectors"}

  peers_layers:
    <<: *layers
    target: peers
    title: Other people's pipelines, trained on the same words and layers.
    scored_on: test
    partitions: [D10, D50]
    without_dev: true
    seeds: 1
    variants:
      ours: *row
      peers:
        <<: *row
        systems: [udpipe, spacy-vectors]
        vectors: {window: 2}
        plugins:
          udpipe: {tagger: "benchmarks.peer_pipelines:Udpipe"}
          spacy-vectors: {tagger: "benchmarks.peer_pipelines:Spacy"}
