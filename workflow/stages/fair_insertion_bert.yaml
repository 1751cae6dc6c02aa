# InsertGNN and its two strongest rivals, all with BERT-nli vectors: on arXiv with the sweeps of
# fair_insertion.yaml, and on TOEFL under the paper's protocols and the sound one.
# docs/results/fair_insertion_bert.md has the command and the tables. Add precision=float32 on a processor without bfloat16.
preset: full
as_published: true
precision: bfloat16
rows: [insertgnn_tuned, topological, se_grn, insertgnn, insertgnn_global, insertgnn_local, msv, always_b]
reference: insertgnn_tuned
threads: 1
shards: 4
features: {encoder: sentence-transformers/bert-base-nli-mean-tokens@160a52b38a51ae87295ec3eabcf11755e5d27a8d}
corpora:
  arxiv: {sample: 5965}
experiments:
  insertgnn_tuned:
    label: InsertGNN with BERT-nli vectors, tuned
    options: {width: 16, direction: typed, attention_dropout: 0, dropout: 0.2, standardise_states: true}
    training: {learning_rate: 0.003, batch_size: 128, epochs: 30, patience: 6, min_steps: 400}
    sweep: [{training: {learning_rate: [0.001, 0.003]}, options: {standardise: [false, true]}}]
  topological:
    label: Topological Sort with BERT-nli vectors, tuned
    training: {patience: 6}
    sweep: [{training: {learning_rate: [0.001, 0.003, 0.01]}, options: {hidden_size: [64, 256]}}]
  se_grn:
    label: SE-GRN with BERT-nli vectors, tuned
    sweep: [{training: {learning_rate: [0.0005, 0.001, 0.003]}}]
  insertgnn: {label: InsertGNN with BERT-nli vectors}  # this and the next two have the paper's sizes and edges
  insertgnn_global: {label: "InsertGNN with BERT-nli vectors, global loss"}
  insertgnn_local: {label: "InsertGNN with BERT-nli vectors, global and local losses"}
  msv: {label: MSV with BERT-nli vectors}
