# How the shipped judge was trained, and the last stage of the shipped orderer. It needs a GPU with
# 80 GB, or smaller batches. docs/own-models.md has the commands.
preset: full
rows: [judge, best_next]
shards: 1
threads: 5  # four of them draw the judge's readings
corpora:
  story_questions: {limit: {train: 20000}}
experiments:
  judge: {shipped: false}
  best_next:
    start_from: best
    train: [prose, rocstories, nips, arxiv_abstracts]
    training:
      epochs: 1
      epoch_size: 360000
      batch_size: 64
      learning_rate: 0.0004
      encoder_learning_rate: 0.00035
      validation_limit: 100  # fit.yaml calibrates
      weights:
        {wikipedia: 0.75, medquad: 0.75, fairytales: 1.25, standardebooks: 1.25, blog18f: 1.25,
         rocstories: 0.6, nips: 1.25, arxiv_abstracts: 0.6}
