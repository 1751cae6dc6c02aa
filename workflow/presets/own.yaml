# Trains Seamline's own orderers on stories and abstracts, and fuses each with the language model.
# For a GPU: on a CPU an epoch of `best` takes about a day, and its batches need some 20 GB.
rows: [ensemble, fused_fast, fused_best, likelihood]
experiments:
  fast:
    label: fast
    model: one_pass
    train: &orderable [rocstories, nips, arxiv_abstracts]
    test: [rocstories, nips]
    features: {encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
    training: {batch_size: 128, epochs: 8}
  best:
    label: best
    model: one_pass
    train: *orderable
    test: [rocstories, nips]
    features: {encoder: FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b}
    training: {batch_size: 128, epochs: 5, encoder_learning_rate: 0.0006}
    options: {rank: 64, hidden_size: 384}
  fused_fast: &fused
    {label: Likelihood and fast, model: likelihood, uses: fast, train: [arxiv, story_questions],
     test: [arxiv, toefl], tables: [Table 3, Sound protocol]}
  fused_best: {<<: *fused, label: Likelihood and best, uses: best}
votes:
  ensemble: {label: Ensemble of best and fast, members: [best, fast], by: probabilities, weights: {best: 2}}
