# Fits anew all that the shipped orderers fit on validation data, and trains nothing.
preset: full
rows: [best, fast]
threads: 1
shards: 1
corpora:  # most of the validation data is prose, as most users' text is
  prose: {limit: {train: 100}}
  rocstories: {limit: {train: 100, validation: 120}}
  nips: {limit: {train: 100, validation: 40}}
experiments:
  best: {shipped: false, start_from: best, train: &held [prose, rocstories, nips], test: prose, training: {epochs: 0}}
  fast: {shipped: false, start_from: fast, train: *held, test: prose, training: {epochs: 0}}
