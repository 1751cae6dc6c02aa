# What work costs on one core of an AMD EPYC with AVX2, for the estimates and a scheduler's limits.
# A rate is seconds for 1,000 words, from timing a few batches at the `laptop` preset's sizes.

start: {train: 6, predict: 6, cross_validate: 6, embed: 9, graphs: 5, parse: 6, fetch_encoder: 10, build_prose: 165, other: 1.5}
preparing: {filter: 0.008, split_sentences: 0.003, make_puzzles: 0.001, parse: 0.16, resolve: 0.016, graphs: 0.01}
stanza: 4  # to parse or to resolve; a guess, as its English models have never been timed
corenlp: 8  # to resolve stories; the longer sentences of prose cost two to three times as much
embedding: 0.5  # with MiniLM
readings: {filled: 4}  # how often a question's text is encoded, where it is not once
# An encoder's arithmetic against MiniLM's, by a part of its name.
encoders:
  minilm-l6: {cost: 1, layers: 6}
  minilm: {cost: 2, layers: 12}
  distil: {cost: 3.5, layers: 6}
  360m: {cost: 24, layers: 32}
  smollm: {cost: 9, layers: 30}
  large: {cost: 24, layers: 24}
  other: {cost: 7, layers: 12}
speed_ups: {eight_bits: 2, bfloat16: 2.5}  # of training; the second supposes that bfloat16 is native
best_epoch: 5  # that training with patience usually finds

models:  # a model that runs an encoder has its rates with MiniLM, of which every layer learns
  pruned_graph: {train: 0.054, predict: 0.038}
  se_graph: {train: 0.079, predict: 0.045}
  attordernet: {train: 0.064, predict: 0.041}
  lstm_ptrnet: {train: 0.045, predict: 0.03}
  set2seq: {train: 0.055, predict: 0.034}
  han: {train: 0.13, predict: 0.079}
  slm: {train: 0.032, predict: 0.02}
  ranktxnet: {train: 2.5, predict: 0.42}
  enhanced_pointer: {train: 0.11, predict: 0.11}
  b_tsort: {train: 1.7, predict: 1.5}
  one_pass: {train: 1.6, predict: 0.41}
  judge: {train: 5.4, predict: 1.7}  # trains on three or four readings, each at the orderer's rate
  insertgnn: {train: 0.004, predict: 0.002}
  se_grn: {train: 0.036, predict: 0.015}
  topological: &head {train: 0.002, predict: 0.001}
  frozen: *head
  positions: *head
  coherence: {predict: 0.003}
  likelihood: {predict: 1.6}
  chat_local: {predict: 3}
  next_sentence: {predict: 1.5}  # from its arithmetic
  fusion: {}  # costs what the rows that it uses do
  fixed_slot: {}
  other: {train: 0.1, predict: 0.03}

# To predict in 8 bits, as the shipped weights do. That of `best` includes its judge's part.
shipped: {best: 6, fast: 0.35, judge: 7}

# A measure's seconds with `best`, for each unit of a count in its name. Those of the lessons and the
# check are timed, and the others are worked out from the rates above.
measuring:
  try_lessons: {articles: 50}
  check_read: {documents: 24, essays: 3}
  measure_fill: {per_genre: 40}
  measure_fits: {strays: 4}  # with five true questions for each stray
  measure_gum: {paragraphs: 3}
  measure_rounding: {puzzles: 2.5}
  measure_corenlp: {windows: 60}

corpora:  # documents of each split, and a document's words
  rocstories: {train: 47637, validation: 9816, test: 9816, words: 44}
  nips: {train: 2427, validation: 408, test: 377, words: 140}
  toefl: {test: 156, words: 130}
  arxiv: {train: 23500, validation: 2948, test: 2891, words: 185}
  prose: {train: 127000, validation: 15800, test: 16900, words: 105, genres: 8}
  prose_passages: {train: 97200, validation: 11000, test: 12500, words: 128, genres: 8}
