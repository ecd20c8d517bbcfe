"""The paper's network: NN, NN+ER and NN+ER+AER."""
