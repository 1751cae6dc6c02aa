# The first and the last step of Pruned Graph's ladder, on all the stories; fair_ladder.yaml has the others.
# docs/results/fair_ordering.md has the command and the tables.
preset: full
as_published: true
rows: [pg_literal, pruned_graph, pg_fine_tuned]
reference: null
threads: 1
shards: 1
corpora:
  rocstories: {limit: {validation: 2000}}
training: {patience: 1}
experiments:
  pg_fine_tuned:
    label: PG, encoder fine-tuned (our departure)
    model: pruned_graph
    train: rocstories
    tables: Rows of the audit
    options: {sentence_encoder: fine_tuned}
    training:
      {epochs: 2, schedule: linear, learning_rate: 0.002, encoder_learning_rate: 0.0003, frozen_layers: 2, clip_norm: 1,
       weight_decay: 0, encoder_dropout: false, averaging: 0}
audit:
  pronouns: {label: "Pronouns: for the graph only vs for the encoder too", row: pruned_graph, against: pg_literal}
