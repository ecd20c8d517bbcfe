"""spaCy's transformer as a peer. It runs in an environment of its own, without lexadapt.

It reads a JSON list of turns, and prints a JSON pair: CoNLL-U, and the CPU seconds that it took.
"""

import json
import sys
import time

import spacy
import torch

if __name__ == "__main__":
    torch.set_num_threads(1)
    nlp, texts, lines = spacy.load(sys.argv[1], exclude=["ner"]), json.load(sys.stdin), []
    began = time.process_time()
    docs = list(nlp.pipe(texts))
    seconds = time.process_time() - began
    for sentence in (sentence for doc in docs for sentence in doc.sents):
        for number, token in enumerate((t for t in sentence if not t.is_space), 1):
            cells = [number, token.text, token.lemma_, token.pos_, token.tag_, "_", number - 1]
            lines.append("\t".join(map(str, [*cells, "dep", "_", "_"])))
        lines.append("")
    json.dump(["\n".join(lines), seconds], sys.stdout)
