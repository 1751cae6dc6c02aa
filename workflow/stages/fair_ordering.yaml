# A ladder from Pruned Graph as the paper words it towards the published score, on all the stories.
# Each line of the audit is one step. docs/results/fair_ordering.md has the command and the tables.
preset: full
rows: [pg_literal, pruned_graph, pg_wide, pg_long, pg_fine_tuned]
reference: null
threads: 1
shards: 1
corpora:
  rocstories: {limit: {validation: 2000}}
training: {patience: 1}
experiments:
  pg_wide:
    <<: &step {model: pruned_graph, train: rocstories, tables: Rows of the audit}
    label: PG, states of 768
    options: {hidden_size: 768}
    training: {learning_rate: 0.0003, epochs: 3}  # at the narrow one's rate it learns more slowly
  pg_long:  # without more dropout, a fourth epoch only overfits
    <<: *step
    label: PG, trained for longer
    options: {dropout: 0.3}
    training: {epochs: 8, schedule: linear, learning_rate: 0.002, patience: null}
  pg_fine_tuned:
    <<: *step
    label: PG, encoder fine-tuned (our departure)
    options: {sentence_encoder: fine_tuned}
    training:
      {epochs: 2, schedule: linear, learning_rate: 0.002, encoder_learning_rate: 0.0003, frozen_layers: 2, clip_norm: 1,
       weight_decay: 0, encoder_dropout: false, averaging: 0}
audit:
  pronouns: {label: "Pronouns: for the graph only vs for the encoder too", row: pruned_graph, against: pg_literal}
  size: {label: "Size: states of 768 vs 256", row: pg_wide, against: pruned_graph}
  length: {label: "Training length: 8 epochs with more dropout vs an early stop", row: pg_long, against: pruned_graph}
  fine_tuning: {label: "Our departure: the encoder fine-tuned vs frozen", row: pg_fine_tuned, against: pg_long}
