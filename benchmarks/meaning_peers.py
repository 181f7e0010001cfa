"""Train a peer, with its defaults and one thread: `python -m benchmarks.meaning_peers METHOD IN OUT`."""

import gzip
import shutil
import sys
import tempfile

from gensim.models import KeyedVectors
from gensim.models.word2vec import LineSentence, Word2Vec


def by_fasttext(corpus: str) -> KeyedVectors:
    import fasttext

    with gzip.open(corpus) as packed, tempfile.NamedTemporaryFile() as plain:
        shutil.copyfileobj(packed, plain)
        plain.flush()
        model = fasttext.train_unsupervised(plain.name, "skipgram", thread=1)
    vectors = KeyedVectors(model.get_dimension())
    vectors.add_vectors(model.words, [model[word] for word in model.words])
    return vectors


def by_gensim(corpus: str, method: str) -> KeyedVectors:
    return Word2Vec(LineSentence(corpus), sg=method == "skip-gram", workers=1).wv


if __name__ == "__main__":
    method, corpus, output = sys.argv[1:]
    trained = by_fasttext(corpus) if method == "fasttext" else by_gensim(corpus, method)
    trained.save_word2vec_format(output, binary=True)
