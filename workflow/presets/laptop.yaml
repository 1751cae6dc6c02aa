# Every row on real corpora, with a sample of the stories and small encoders: for a CPU.
corpora:
  rocstories: {limit: {train: 10000, validation: 1000, test: 2000}}
  arxiv: {limit: {test: 300}}  # every inserter shares them, and the costly ones take seconds for each
# With averaged weights the validation score rises and then falls, so one worse epoch is enough.
training: {patience: 1}
experiments:  # epochs on NIPS are short, and its validation set is small
  attordernet_nips: {training: {patience: 2}}
  se_graph_nips: {training: {patience: 2}}
  pruned_graph_nips: {training: {patience: 2}}
models:  # each takes seconds for a question
  frozen: {training: {limit: 600, validation_limit: 100}}
  next_sentence: {training: {validation_limit: 50}}
  likelihood: {training: {validation_limit: 120}}
  fusion: {training: {validation_limit: 120}}
