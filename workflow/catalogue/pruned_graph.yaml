# Pruned Graph story ordering: its corpora, models and rows, and our audit of it.
# config.yaml says what each section holds, and overrides this file.

corpora:
  rocstories:
    label: ROCStories
    task: ordering
    format: story_tsv
    files: {train: train.tsv, validation: valid.tsv, test: test.tsv}
  nips:
    label: NIPS abstracts
    task: ordering
    format: eos_lines
    files: {train: train.lower, validation: val.lower, test: test.lower}

models:
  pruned_graph:
    options:
      sentence_encoder: frozen  # frozen (the encoder's vectors), fine_tuned (mean pooling) or fine_tuned_wk (SBERT-WK); over words: lstm, bilstm, attentive
      word_size: 100  # word and entity embeddings
      hidden_size: 256  # sentence, global and decoder states
      entity_size: 150  # entity states
      role_size: 50  # subject, object and other embeddings
      steps: 3  # rounds of message passing
      dropout: 0.1  # on embeddings, sentence vectors and final states
      beam: 64  # orders kept while decoding; 64 is exact for five sentences
  se_graph:
    features: {coreference: none, edges: shared_entity}
    options:  # as for pruned_graph
      sentence_encoder: bilstm
      word_size: 100
      hidden_size: 256
      entity_size: 150
      role_size: 50
      steps: 3
      dropout: 0.3
      beam: 64
  attordernet:
    features: &no_graph {coreference: none, edges: all, entities: false}
    options:  # as for pruned_graph, and:
      sentence_encoder: bilstm
      word_size: 100
      hidden_size: 256
      layers: 2  # self-attention layers over the sentences
      heads: 8  # attention heads in each
      feed_forward_size: 512  # inner width of each
      dropout: 0.1
      beam: 64
  lstm_ptrnet:
    features: *no_graph
    options: {sentence_encoder: lstm, word_size: 100, hidden_size: 200, dropout: 0.2, beam: 64}
  set2seq:
    features: *no_graph
    options:
      sentence_encoder: lstm
      word_size: 100
      hidden_size: 200
      read_cycles: 10  # passes of the reader over the set
      dropout: 0.2
      beam: 64
  han:
    features: *no_graph
    options:  # as for attordernet; the decoder has as many layers as the encoder
      sentence_encoder: attentive
      word_size: 100
      hidden_size: 128
      layers: 3
      heads: 4
      feed_forward_size: 256
      dropout: 0.15
      beam: 16
  enhanced_pointer:
    features: *no_graph
    options:  # as for attordernet, and:
      sentence_encoder: bilstm
      word_size: 100
      hidden_size: 256
      layers: 2
      heads: 8
      feed_forward_size: 512
      pair_size: 128  # last hidden layer of the FUTURE and HISTORY networks
      pair_loss_weight: 0.5  # of their losses, against the pointer's
      dropout: 0.1
      beam: 64
  slm:
    features: *no_graph
    options:
      hidden_size: 256
      layers: 4  # times that the one block is applied
      heads: 8
      feed_forward_size: 512
      dropout: 0.1
      loss: contrastive  # cosine or contrastive
  ranktxnet:
    features: *no_graph
    training: {learning_rate: 0.0005, weight_decay: 0, clip_norm: 1, batch_size: 16, epochs: 1}
    options:
      max_tokens: 128  # of a sentence; the rest is cut
      hidden_size: 384
      layers: 2
      heads: 8
      feed_forward_size: 768
      head_layers: 5  # of the network that scores a sentence
      head_size: 200  # their width
      dropout: 0.1
  b_tsort:
    features: *no_graph
    training: {weight_decay: 0, clip_norm: 1, batch_size: 16, epochs: 1}
    options:
      max_tokens: 105  # of a pair; the rest is cut
      pairs: 2  # drawn from each document in an epoch; null is all of them

experiments:
  attordernet: {label: ATTOrderNet, model: attordernet, train: rocstories, tables: [Table 1, Table 2]}
  se_graph_full: {label: Fully connected SE-Graph, model: se_graph, train: rocstories, tables: Table 1, features: {edges: all}}
  se_graph: {label: SE-Graph, model: se_graph, train: rocstories, tables: [Table 1, Table 2]}
  se_graph_coreference: {label: SE-Graph + coreference, model: se_graph, train: rocstories, tables: Table 1, features: {coreference: sieve}}
  pg_1: {label: "PG, 1 neighbour", model: pruned_graph, train: rocstories, tables: Table 1, features: {neighbours: 1}}
  pg_3: {label: "PG, 3 neighbours", model: pruned_graph, train: rocstories, tables: Table 1, features: {neighbours: 3}}
  pg_bilstm: {label: "PG, BiLSTM encoder", model: pruned_graph, train: rocstories, tables: Table 1, options: {sentence_encoder: bilstm, dropout: 0.3}}
  lstm_ptrnet: {label: LSTM+PtrNet (depends on the shuffle), model: lstm_ptrnet, train: rocstories, tables: Table 2}
  set2seq: {label: LSTM+Set2Seq, model: set2seq, train: rocstories, tables: Table 2}
  han: {label: HAN, model: han, train: rocstories, tables: Table 2}
  slm: {label: SLM, model: slm, train: rocstories, tables: Table 2}
  ranktxnet: {label: RankTxNet ListMLE, model: ranktxnet, train: rocstories, tables: Table 2}
  enhanced_pointer: {label: Enhancing PtrNet + Pairwise, model: enhanced_pointer, train: rocstories, tables: Table 2}
  b_tsort: {label: B-TSort, model: b_tsort, train: rocstories, tables: Table 2}
  pruned_graph: {label: Pruned Graph, model: pruned_graph, train: rocstories, tables: [Table 1, Table 2]}

  pg_pronouns_left: {label: "PG, pronouns left alone", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {coreference: none}}
  pg_nearest_shuffled: {label: "PG, nearest antecedent in the shuffled order", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {coreference: nearest_shuffled}}
  pg_nearest_gold: {label: "PG, nearest antecedent in the true order", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {coreference: nearest_gold}}
  pg_literal: {label: "PG, encoder reading the resolved text", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {encoder_reads: resolved}}
  pg_unpruned: {label: "PG, unpruned", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {edges: all}}
  pg_no_entities: {label: "PG, no entity nodes", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {entities: false}}
  pg_mean_pooling: {label: "PG, mean pooling", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {pooling: mean}}

  attordernet_nips: {label: ATTOrderNet, model: attordernet, train: nips}
  se_graph_nips: {label: SE-Graph, model: se_graph, train: nips}
  pruned_graph_nips: {label: Pruned Graph, model: pruned_graph, train: nips}

decodings:
  b_tsort_shuffled: {label: "B-TSort's scores, shuffled numbering", scores: b_tsort, method: topological_shuffled, tables: Rows of the audit}
  b_tsort_gold: {label: "B-TSort's scores, gold numbering", scores: b_tsort, method: topological_gold, tables: Rows of the audit}
  b_tsort_exact: {label: "B-TSort's scores, exact search", scores: b_tsort, method: exact, tables: Rows of the audit}

votes:
  paper_vote: {label: "Majority vote of Enhancing PtrNet, B-TSort and PG", members: [enhanced_pointer, b_tsort, pruned_graph], tables: Table 3}
  vote: {label: "Majority vote of PG, SE-Graph and ATTOrderNet", members: [pruned_graph, se_graph, attordernet], tables: Table 3}

audit:
  order_blind: {label: Pronouns resolved order-blind vs left alone, row: pruned_graph, against: pg_pronouns_left}
  nearest_shuffled: {label: Nearest antecedent in the shuffled order vs left alone, row: pg_nearest_shuffled, against: pg_pronouns_left}
  nearest_gold: {label: Nearest antecedent in the true order vs left alone, row: pg_nearest_gold, against: pg_pronouns_left}
  pronoun_leak: {label: Nearest antecedent in the true vs the shuffled order, row: pg_nearest_gold, against: pg_nearest_shuffled}
  resolved_text: {label: Encoder reading resolved vs original text, row: pg_literal, against: pruned_graph}
  numbering_leak: {label: B-TSort with gold vs shuffled numbering, row: b_tsort_gold, against: b_tsort_shuffled}
  exact_search: {label: B-TSort with exact search vs shuffled numbering, row: b_tsort_exact, against: b_tsort_shuffled}
  pruning: {label: Pruned vs unpruned edges, row: pruned_graph, against: pg_unpruned}
  entities: {label: Entity nodes vs none, row: pruned_graph, against: pg_no_entities}
  pooling: {label: SBERT-WK vs mean pooling, row: pruned_graph, against: pg_mean_pooling}
