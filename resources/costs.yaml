# What work costs on one core of an AMD EPYC with AVX2, for the estimates that people read.
# A rate is seconds for 1,000 words.

start: {train: 6, predict: 6, cross_validate: 6, embed: 9, graphs: 5, parse: 6, fetch_encoder: 10, other: 1.5}
preparing: {filter: 0.008, split_sentences: 0.003, make_puzzles: 0.001, parse: 0.16, resolve: 0.016, graphs: 0.01}
embedding: 0.45  # with MiniLM
readings: {filled: 4}  # how often a question's text is encoded, where it is not once
# An encoder's arithmetic against MiniLM's, by a part of its name.
encoders: {minilm-l6: 1, minilm: 2, distil: 3.5, 360m: 24, smollm: 9, large: 24, other: 7}
best_epoch: 5  # that training with patience usually finds

models:  # a model that runs an encoder has its rates with MiniLM
  other: {train: 0.1, predict: 0.03}

corpora:  # documents of each split, and a document's words
  rocstories: {train: 47637, validation: 9816, test: 9816, words: 44}
  nips: {train: 2427, validation: 408, test: 377, words: 140}
  toefl: {test: 156, words: 130}
  arxiv: {train: 23500, validation: 2948, test: 2891, words: 185}
  prose: {train: 127000, validation: 15800, test: 16900, words: 105, genres: 8}
