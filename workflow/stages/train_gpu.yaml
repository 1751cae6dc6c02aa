# Trains a judge from the bare encoder, and the shipped orderer for one more stage. The
# batches are sized for a GPU with 80 GB, on which it has never been run. See docs/own-models.md.
preset: full
rows: [judge, best_next]
shards: 1
threads: 5  # four of them draw the judge's readings
corpora:
  story_questions: {limit: {train: 20000}}
experiments:
  judge:
    shipped: false
    uses: null
    options:
      {layers: 16, adapted_layers: 13, rank: 48, paragraph_breaks: true, strays: 0.7, rival_orders: 0.5, excerpts: 0.5,
       related_strays: 0.6, omissions: 0.25}
    training:
      epoch_size: 300000
      batch_size: 64
      like_sized: true
      learning_rate: 0.0002
      encoder_learning_rate: 0.00025
      frozen_layers: 0
      validation_limit: 100
      weights:
        {wikipedia: 0.75, medquad: 0.75, fairytales: 1.25, standardebooks: 1.25, blog18f: 1.25,
         story_questions: 0.5, arxiv: 0.4}
  best_next:
    start_from: best
    uses: null  # fit.yaml joins it with the judge
    train: [prose, rocstories, nips, arxiv_abstracts]
    training:
      epochs: 1
      epoch_size: 360000
      batch_size: 128
      learning_rate: 0.0004
      encoder_learning_rate: 0.0004
      validation_limit: 100  # fit.yaml calibrates
      weights:
        {wikipedia: 0.75, medquad: 0.75, fairytales: 1.25, standardebooks: 1.25, blog18f: 1.25,
         rocstories: 0.6, nips: 1.25, arxiv_abstracts: 0.6}
