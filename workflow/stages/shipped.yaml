# Scores the shipped models, and trains nothing. The target results/figures gives every figure of
# the README and of the pages on the models, check, quiz and fill.
preset: full
as_published: true
rows: [best, fast]
reference: best
threads: 1
shards: 1
corpora:  # these rows choose nothing on validation data, and the judge is costly
  prose: {limit: &few {train: 100, validation: 2}}
  prose_questions: {limit: *few}
  nips: {limit: *few}
  rocstories: {limit: {<<: *few, test: 1000}}
  arxiv: {sample: 5965, limit: {<<: *few, test: 100}}
measures:
  - fill-best-test-8
  - fits-best-test-100
  - gum-best-200
  - gum-fast-200
  - check-test-86after132-43
  - lessons-mixed-test-81after144
  - lessons-order-test-81after144
  - splitting
  - pronouns
