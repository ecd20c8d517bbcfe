# Settings small enough for tests, and for the stored models of fixtures/.
vectors: {dimensions: 12, min_count: 2, epochs: 10}
contexts: {common_words: 30, classes: 10, dimensions: 12}
window: {hidden: 32}
pretraining: {width: 16, hidden: 12, classes: 10}
bilstm:
  rate: 0.03
  epochs: {at_10k_words: 6}
  layers: {width: 32, hidden: 16, dropout: 0.1, epochs: {at_10k_words: 6}}
  with_encoder: {width: 24, hidden: 16, dropout: 0.1, rate: 0.01}
  turns: {width: 24, hidden: 16, dropout: 0.1, rate: 0.008, full_rate_words: 1000, epochs: {at_10k_words: 6}}
resamples: 200
