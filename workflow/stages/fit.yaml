# Fits anew all that the shipped models fit on validation data, and trains nothing.
preset: full
rows: [best, fast, likelihood, fused_judge, insert_fast, insert_best]
threads: 1
shards: 1
corpora:  # most of the validation data is prose, as most users' text is
  prose: {limit: {train: 100}}
  prose_questions: {limit: {train: 100}}
  rocstories: {limit: {train: 100, validation: 120}}
  nips: {limit: {train: 100, validation: 40}}
  arxiv: {sample: 5965, limit: {train: 100, validation: 40}}
  story_questions: {limit: {train: 100, validation: 40}}
experiments:
  best: {shipped: false, start_from: best, train: &held [prose, rocstories, nips], training: {epochs: 0}}
  fast: {shipped: false, start_from: fast, train: *held, training: {epochs: 0}}
  likelihood: &fitted {shipped: false, tables: null}
  fused_judge: *fitted
  insert_fast: *fitted
  insert_best: *fitted
