# Pruned Graph with the paper's BERT-nli, frozen and fine-tuned through the graph network, beside three earlier
# orderers. All train on all the stories.
# docs/results/fair_bert.md has the command and the tables. Add precision=float32 on a processor without bfloat16.
preset: full
as_published: true
precision: bfloat16
rows: [pg_bert, pg_bert_unpruned, pg_bert_tuned, attordernet, se_graph, enhanced_pointer]
reference: pg_bert_tuned
threads: 1
shards: 2
corpora:
  rocstories: {limit: {validation: 1000, test: 2000}}
training: {patience: 1}
experiments:
  pg_bert:
    <<: &pg
      model: pruned_graph
      train: rocstories
      tables: Table 2
      features: &bert {encoder: sentence-transformers/bert-base-nli-mean-tokens@160a52b38a51ae87295ec3eabcf11755e5d27a8d}
    label: PG with BERT-nli vectors
  pg_bert_unpruned:
    <<: *pg
    label: PG with BERT-nli vectors, unpruned
    tables: Rows of the audit
    features: {<<: *bert, edges: all}
  pg_bert_tuned:
    <<: *pg
    label: PG with BERT-nli fine-tuned
    options: {sentence_encoder: fine_tuned_wk}
    training:
      {epochs: 2, schedule: linear, learning_rate: 0.002, encoder_learning_rate: 0.00015, frozen_layers: 6, clip_norm: 1,
       weight_decay: 0, encoder_dropout: false, averaging: 0, mixed_precision: true, eight_bits: true}
  enhanced_pointer: {training: {epochs: 7}}
audit:
  fine_tuning: {label: "Fine-tuning: BERT-nli's upper six layers vs frozen", row: pg_bert_tuned, against: pg_bert}
  bert_pruning: {label: "Pruned vs unpruned edges, with BERT-nli vectors", row: pg_bert, against: pg_bert_unpruned}
  bert_pointer: {label: PG with BERT-nli vectors vs Enhancing PtrNet, row: pg_bert, against: enhanced_pointer}
