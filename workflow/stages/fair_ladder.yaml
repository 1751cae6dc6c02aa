# The steps of Pruned Graph's ladder that keep the encoder frozen, the audit of pronouns, and the paper's vote.
# docs/results/fair_ladder.md has the command and the tables. The BERT-nli vectors take over two core-hours.
preset: full
as_published: true
rows:
  [pruned_graph, pg_bert, pg_fifth, pg_wide, pg_long, pg_pronouns_left, pg_nearest_shuffled, pg_nearest_gold,
   pg_fifth_1, pg_fifth_3, pg_fifth_bilstm, ranktxnet, paper_vote]
reference: pg_bert
threads: 1
shards: 2
corpora:
  rocstories: {limit: {validation: 1000, test: 2000}}
training: {patience: 1}
experiments:
  pg_bert:
    label: PG with BERT-nli vectors
    model: pruned_graph
    train: rocstories
    tables: Table 2
    features: {encoder: sentence-transformers/bert-base-nli-mean-tokens@160a52b38a51ae87295ec3eabcf11755e5d27a8d}
  pg_fifth:
    <<: &step {model: pruned_graph, train: rocstories, tables: Rows of the audit}
    label: PG on a fifth of the stories
    training: &fifth {limit: 10000}
  pg_wide:
    <<: *step
    label: PG on a fifth, states of 768
    options: {hidden_size: 768}
    training: {<<: *fifth, learning_rate: 0.0005, epochs: 5, patience: 2}  # it learns slowly and unevenly
  pg_long:  # without more dropout, further epochs only overfit
    <<: *step
    label: PG on a fifth, trained for longer
    options: {dropout: 0.3}
    training: {<<: *fifth, epochs: 8, schedule: linear, learning_rate: 0.002, patience: null}
  pg_fifth_1: {<<: *step, label: "PG on a fifth, 1 neighbour", features: {neighbours: 1}, training: *fifth}
  pg_fifth_3: {<<: *step, label: "PG on a fifth, 3 neighbours", features: {neighbours: 3}, training: *fifth}
  pg_fifth_bilstm:
    <<: *step
    label: PG on a fifth, BiLSTM encoder
    options: {sentence_encoder: bilstm, dropout: 0.3}
    training: *fifth
  pg_pronouns_left: {label: "PG on a fifth, pronouns left alone", training: *fifth}
  pg_nearest_shuffled: {label: "PG on a fifth, nearest antecedent in the shuffled order", training: *fifth}
  pg_nearest_gold: {label: "PG on a fifth, nearest antecedent in the true order", training: *fifth}
  enhanced_pointer: {training: {epochs: 4}}
  b_tsort:  # short epochs, which show the validation curve
    training: &short
      {epochs: 4, epoch_size: 9000, schedule: linear, encoder_learning_rate: 0.0003, frozen_layers: 2,
       encoder_dropout: false, averaging: 0, patience: null, validation_limit: 500}
  ranktxnet: {training: {<<: *short, epoch_size: 6000}}
votes:
  paper_vote: {members: [enhanced_pointer, b_tsort, pg_bert]}  # the best Pruned Graph on validation stories
audit:
  encoder: {label: "Encoder: the paper's BERT-nli vs MiniLM", row: pg_bert, against: pruned_graph}
  size: {label: "Size: states of 768 vs 256, on a fifth", row: pg_wide, against: pg_fifth}
  length: {label: "Training length: 8 epochs with more dropout vs an early stop, on a fifth", row: pg_long, against: pg_fifth}
  stories: {label: "Stories: all vs a fifth", row: pruned_graph, against: pg_fifth}
  order_blind: {row: pg_fifth}
  one_neighbour: {label: "Two neighbours vs one, on a fifth", row: pg_fifth, against: pg_fifth_1}
  three_neighbours: {label: "Two neighbours vs three, on a fifth", row: pg_fifth, against: pg_fifth_3}
  bilstm: {label: "SBERT-WK vectors vs the BiLSTM, on a fifth", row: pg_fifth, against: pg_fifth_bilstm}
  vote_pointer: {label: The vote vs Enhancing PtrNet, row: paper_vote, against: enhanced_pointer}
  vote_b_tsort: {label: The vote vs B-TSort, row: paper_vote, against: b_tsort}
