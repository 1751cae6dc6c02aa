# Pruned Graph from MiniLM up to the paper's BERT-nli, fine-tuned through the graph network, beside four earlier
# orderers and the paper's vote. All but pg_fifth draw on all the stories.
# docs/results/fair_bert.md has the command and the tables. Add precision=float32 on a processor without bfloat16.
preset: full
as_published: true
precision: bfloat16
rows:
  [pg_fifth, pruned_graph, pg_bert, pg_bert_unpruned, pg_bert_wide, pg_bert_tuned, pg_bert_tuned_unpruned, attordernet,
   se_graph, enhanced_pointer, b_tsort, b_tsort_shuffled, b_tsort_gold, b_tsort_exact, paper_vote]
reference: pg_bert_tuned
threads: 1
shards: 2
corpora:
  rocstories: {limit: {validation: 1000, test: 2000}}
training: {patience: 1}
experiments:
  pg_fifth:
    {label: PG on a fifth of the stories, model: pruned_graph, train: rocstories, tables: Rows of the audit, training: {limit: 10000}}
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
  pg_bert_wide:
    <<: *pg
    label: PG with BERT-nli vectors, states of 768
    options: {hidden_size: 768}
    training: &wide  # a higher rate saturates the pointer's tanh
      {epochs: 2, schedule: linear, learning_rate: 0.00025, clip_norm: 1, weight_decay: 0, averaging: 0,
       mixed_precision: true}
  pg_bert_tuned: &tuned
    <<: *pg
    label: PG with BERT-nli fine-tuned
    options: {sentence_encoder: fine_tuned, hidden_size: 768}
    training: {<<: *wide, encoder_learning_rate: 0.00012, frozen_layers: 5, encoder_dropout: false, eight_bits: true}
  pg_bert_tuned_unpruned:
    <<: *tuned
    label: PG with BERT-nli fine-tuned, unpruned
    tables: Rows of the audit
    features: {<<: *bert, edges: all}
  enhanced_pointer: {training: {epochs: 7}}
  b_tsort:  # one pass over the stories, in short epochs that show the validation curve
    features: {encoder: google-bert/bert-base-uncased@86b5e0934494bd15c9632b12f734a8a67f723594}
    options: {pairs: 4}
    training:
      {epochs: 4, epoch_size: 12000, batch_size: 12, schedule: linear, encoder_learning_rate: 0.00007, frozen_layers: 4,
       encoder_dropout: false, averaging: 0, patience: null, validation_limit: 500, mixed_precision: true, eight_bits: true}
votes:
  paper_vote: {members: [enhanced_pointer, b_tsort, pg_bert_tuned]}
audit:
  stories: {label: "Stories: all vs a fifth", row: pruned_graph, against: pg_fifth}
  encoder: {label: "Encoder: the paper's BERT-nli vs MiniLM", row: pg_bert, against: pruned_graph}
  size: {label: "Size: the paper's states of 768, at a lower rate, vs 256", row: pg_bert_wide, against: pg_bert}
  fine_tuning: {label: "Fine-tuning: BERT-nli's upper seven layers vs frozen", row: pg_bert_tuned, against: pg_bert_wide}
  bert_pruning: {label: "Pruned vs unpruned edges, with BERT-nli vectors", row: pg_bert, against: pg_bert_unpruned}
  tuned_pruning:
    {label: "Pruned vs unpruned edges, with BERT-nli fine-tuned", row: pg_bert_tuned, against: pg_bert_tuned_unpruned}
  bert_pointer: {label: PG with frozen BERT-nli vs Enhancing PtrNet, row: pg_bert_wide, against: enhanced_pointer}
  vote_pointer: {label: The vote vs Enhancing PtrNet, row: paper_vote, against: enhanced_pointer}
  vote_b_tsort: {label: The vote vs B-TSort, row: paper_vote, against: b_tsort}
