# Pruned Graph with the whole of BERT-nli fine-tuned, with and without pruning, on fair_bert's stories. It needs a GPU.
# fair_bert.yaml scores the answers of this run, which docs/results.md says how to renew.
preset: full
as_published: true
rows: [pg_bert_whole, pg_bert_whole_unpruned]
reference: pg_bert_whole
corpora:
  rocstories: {limit: {validation: 1000, test: 2000}}
experiments:
  pg_bert_whole: &whole
    label: PG with BERT-nli wholly fine-tuned
    model: pruned_graph
    train: rocstories
    tables: Table 2
    features: &bert {encoder: sentence-transformers/bert-base-nli-mean-tokens@160a52b38a51ae87295ec3eabcf11755e5d27a8d}
    options: {sentence_encoder: fine_tuned, hidden_size: 768}
    training:
      {epochs: 4, patience: null, batch_size: 64, schedule: linear, learning_rate: 0.00025, encoder_learning_rate: 0.00008,
       clip_norm: 1, weight_decay: 0, averaging: 0, mixed_precision: true}
  pg_bert_whole_unpruned:
    <<: *whole
    label: PG with BERT-nli wholly fine-tuned, unpruned
    features: {<<: *bert, edges: all}
