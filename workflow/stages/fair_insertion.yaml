# InsertGNN on an even footing with its two strongest rivals: one encoder, the same questions,
# and a sweep each, of which validation accuracy picks one point. SE-GRN's three points cost as much as InsertGNN's six.
# docs/results/fair_insertion.md has the command and the tables.
preset: full
as_published: true
rows:
  [insertgnn, insertgnn_tuned, topological, se_grn, insertion_vote, insertgnn_bert, insertgnn_thrice,
   topological_thrice, se_grn_thrice, msv, chat_letters_1, chat_letters_2, bert_p, bert_a, distilbert_p, distilbert_a, roberta_p, roberta_a]
reference: insertgnn_tuned
threads: 1
shards: 1
corpora:
  arxiv: {sample: 5965}
  arxiv_thrice:  # the same abstracts, on the same sides of the split
    label: arXiv, three questions an abstract
    task: insertion
    format: abstracts_jsonl
    source: arxiv
    files: {all: "*.jsonl*"}
    sample: 5965
    questions: 3
    limit: {validation: 636, test: 10}
    filter:
      categories: [astro-ph, cs.CR, cs.CV, cs.IT, cs.NI, econ, gr-qc, hep-th, quant-ph]
      min_sentences: 5
      max_sentences: 40
      min_characters: 300
      max_mathematics: 0.1
experiments:
  insertgnn: {tables: &tables [Table 3, Sound protocol]}
  insertgnn_tuned:
    tables: *tables
    options: &tuned {width: 16, direction: typed, attention_dropout: 0, dropout: 0.2, standardise_states: true}
    training: {learning_rate: 0.01, batch_size: 128, epochs: 30, patience: 6, min_steps: 400}
    sweep:
      - {training: {learning_rate: [0.003, 0.01, 0.03]}}
      - {options: {loss_weights: [[1, 1, 1], [0.05, 0.05, 1]]}}
      - {options: {standardise: [true]}}
  insertgnn_bert:
    label: InsertGNN with BERT-nli vectors
    model: insertgnn
    train: arxiv
    test: [arxiv, toefl]
    tables: *tables
    features: {encoder: sentence-transformers/bert-base-nli-mean-tokens@160a52b38a51ae87295ec3eabcf11755e5d27a8d}
    options: *tuned
    training: {learning_rate: 0.003, batch_size: 128, epochs: 30, patience: 6, min_steps: 400}
    sweep: [{training: {learning_rate: [0.001, 0.003]}, options: {standardise: [false, true]}}]
  insertgnn_thrice:  # the point that the sweep above chooses
    label: InsertGNN with three questions an abstract
    model: insertgnn
    train: arxiv_thrice
    test: [arxiv, toefl]
    tables: Table 3
    options: *tuned
    training: {learning_rate: 0.003, batch_size: 128, epochs: 30, patience: 6, min_steps: 400}
  topological:
    label: Topological Sort, tuned
    tables: *tables
    training: {patience: 6}
    sweep: [{training: {learning_rate: [0.001, 0.003, 0.01]}, options: {hidden_size: [64, 256]}}]
  se_grn:
    label: SE-GRN, tuned
    tables: Table 3
    sweep: [{training: {learning_rate: [0.0005, 0.001, 0.003]}}]
  topological_thrice:  # each at the point that its sweep chooses
    label: Topological Sort with three questions an abstract
    model: topological
    train: arxiv_thrice
    test: [arxiv, toefl]
    tables: Table 3
    options: {hidden_size: 256}
    training: {learning_rate: 0.003, patience: 6}
  se_grn_thrice:
    label: SE-GRN with three questions an abstract
    model: se_grn
    train: arxiv_thrice
    test: [arxiv, toefl]
    tables: Table 3
    training: {learning_rate: 0.001}
  msv: {tables: *tables}
  chat_letters_1: {tables: *tables}
  chat_letters_2: {tables: *tables}
  bert_p: &folds_only {train: null, test: null, tables: Sound protocol}
  bert_a: *folds_only
  distilbert_p: *folds_only
  distilbert_a: *folds_only
  roberta_p: *folds_only
  roberta_a: *folds_only
votes:
  insertion_vote: {tables: Table 3}
audit:
  bert_se_grn: {label: "InsertGNN with BERT-nli vs SE-GRN with MiniLM", row: insertgnn_bert, against: se_grn}
  thrice_topological: {label: "With three questions: InsertGNN vs Topological Sort", row: insertgnn_thrice, against: topological_thrice}
  thrice_se_grn: {label: "With three questions: InsertGNN vs SE-GRN", row: insertgnn_thrice, against: se_grn_thrice}
  bert_msv: {label: InsertGNN with BERT-nli vs MSV, row: insertgnn_bert, against: msv}
