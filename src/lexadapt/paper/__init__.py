"""Tafforeau et al. (Interspeech 2015): the method and its tables, and nothing of our own taggers.

In the paper's order:

    section 3  window/features.py   the network's input
               window/fit.py        the network, trained with frozen vectors (NN) or refined (ER)
    section 4  aer.py               moving each unseen word as its neighbours moved (AER)
               window/embedding.py  which vector each kind of word gets
    section 5  partitions.py        the training sets D10 to Dall
               categories.py        the test words W1 to W4
               crf/                 the baseline
               scores/, tables/     the errors, Tables 2-4 and the verdicts
"""
