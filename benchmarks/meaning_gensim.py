"""Train the peer, with its defaults and one thread: `python -m benchmarks.meaning_gensim cbow|skip-gram IN OUT`."""

import sys

from gensim.models.word2vec import LineSentence, Word2Vec

if __name__ == "__main__":
    method, corpus, output = sys.argv[1:]
    model = Word2Vec(LineSentence(corpus), sg=method == "skip-gram", workers=1)
    model.wv.save_word2vec_format(output, binary=True)
