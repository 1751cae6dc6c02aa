# Every setting, with its default. These layers override it, the later ones winning: the preset
# (workflow/presets/), a config.yaml in another working directory, --configfile, --config.

preset: sample  # sample, test, laptop, full or paper
data_dir: null  # files in DATA_DIR/<corpus>/ are used instead of a download
sources: null  # download addresses and checksums; null is resources/sources.yaml
cache_dir: results/cache  # parses and sentence vectors, shared by all presets
model_dir: null  # spaCy's and Stanza's models; null is ~/.cache/seamline
device: auto  # auto (CUDA when present, else the CPU), cpu or cuda
precision: float32  # or bfloat16: mixed precision, for a GPU or a CPU that has it
threads: null  # for each heavy job; null is half of the cores in use, from 1 to 8, and 4 on a cluster
shards: 1  # jobs that share each corpus's parsing, embedding and costly predictions
checkpoint_minutes: 5  # time between the checkpoints that killed training resumes from
puzzle_seed: 1234  # seeds the shuffles and the choice of slots
seeds: [1234]  # one training run for each; a row shows their mean
rows: null  # the rows to run, with those that they are made of; null is all of them
retrain: false  # true trains Seamline's own rows afresh, instead of scoring the shipped weights
reference: insertgnn  # the inserter that the others are tested against; null is no tests
stand_ins: {}  # corpus: the corpus to read in its place

slurm:  # for the slurm profile; null leaves a choice to the cluster
  account: null
  partition: null
  gpu_partition: null  # for the jobs that use a GPU; null is `partition`
  gpu_model: null  # such as a100
  most_minutes: 1440  # that a job asks for; one that runs out goes on when it is retried

corpora:
  rocstories:
    label: ROCStories  # its name in the tables
    task: ordering  # ordering or insertion
    path: null  # your own file, folder or pattern, split 80/10/10; or one for each split, as below
    files: {train: train.tsv, validation: valid.tsv, test: test.tsv}  # in data_dir; or `all`
    split_seed: null  # another number gives another 80/10/10 split
    format: story_tsv  # auto, text, csv, json, jsonl, parquet, eos_lines, toefl, story_tsv, abstracts_jsonl
    delimiter: null  # of a table; null finds it
    header: null  # whether a table has one; null finds out
    columns: {}  # id, text, sentences, segments, sentence, answer, categories: where their names are not usual
    layout: auto  # of a text: lines (one sentence a line) or running
    marks: auto  # of a question's slots: letters, numbers, symbols or none
    skip: false  # true puts bad records in rejects.jsonl, instead of stopping
    bundled: false  # true reads the files from resources/sample/
    source: null  # another corpus, whose folder and downloads hold the files
    encoding: null  # null is UTF-8, UTF-16 or Windows-1252, whichever it is
    sample: null  # documents to keep of the whole corpus; null is all
    limit: {}  # split: documents to keep of it
  nips:
    label: NIPS abstracts
    task: ordering
    format: eos_lines
    files: {train: train.lower, validation: val.lower, test: test.lower}
  toefl:
    label: TOEFL
    task: insertion
    format: toefl
    files: {test: toefl.txt}
  arxiv:
    label: arXiv
    task: insertion
    format: abstracts_jsonl
    files: {all: "*.jsonl*"}
    sample: 5965
    questions: 1  # four-slot questions to make of each abstract
    filter: &abstracts
      # An abstract needs one of these categories, or a subcategory of one; null takes any.
      categories: [astro-ph, cs.CR, cs.CV, cs.IT, cs.NI, econ, gr-qc, hep-th, quant-ph]
      min_sentences: 5  # the paper's
      max_sentences: 40  # null is no limit
      min_characters: 300  # the paper says words, but its abstracts average 121 words
      max_mathematics: 0.1  # share of the characters that lie in LaTeX formulas
  arxiv_abstracts:  # each falls on the same side of the split as in `arxiv`
    label: arXiv abstracts
    task: ordering
    format: abstracts_jsonl
    source: arxiv
    files: {all: "*.jsonl*"}
    limit: {train: 12000}  # so that the abstracts' tokens about equal the stories'
    filter: *abstracts
  story_questions:
    label: Story questions
    task: insertion
    format: story_tsv
    source: rocstories
    files: {train: train.tsv, validation: valid.tsv, test: test.tsv}
    limit: {train: 500, validation: 500, test: 500}
  sample_stories:
    label: Sample stories
    task: ordering
    format: story_tsv
    files: {all: stories.tsv}
    bundled: true
  sample_paragraphs:
    label: Sample paragraphs
    task: insertion
    format: abstracts_jsonl
    files: {all: paragraphs.jsonl}
    bundled: true
    questions: 6
  sample_questions:
    label: Sample questions
    task: insertion
    format: toefl
    files: {test: questions.txt}
    bundled: true

# How puzzles become graphs. A model, and then an experiment, may override each of these.
features:
  parser: spacy  # spacy or stanza
  coreference: sieve  # none, sieve or stanza; for the audit, nearest_shuffled or nearest_gold
  encoder_reads: resolved  # resolved or original text
  encoder: sentence-transformers/all-MiniLM-L6-v2  # NAME, NAME@REVISION or a folder
  pooling: sbert_wk  # mean, sbert_wk or cls (the first token)
  word_vectors: null  # a GloVe text file; null starts words from the encoder's input embeddings
  edges: nearest  # links between sentences: nearest (by cosine), shared_entity or all
  neighbours: 2  # links that each sentence makes under `nearest`
  entities: true  # a node for each noun that two or more sentences hold

# The training loop. A model, and then an experiment, may override each of these.
training:
  optimizer: adam  # adam or adadelta
  learning_rate: 0.001  # at its peak
  schedule: constant  # or linear: up over the first 5% of the steps, then down to zero
  encoder_learning_rate: 0.0001  # for the pretrained part of a model that fine-tunes
  clip_norm: null  # longest gradient allowed; null is no limit
  weight_decay: 0.00001  # L2, added to the gradient
  averaging: 0.99  # decay of the moving average of the weights that is scored and kept; 0 is none
  batch_size: 32  # puzzles a step
  epochs: 20  # at most
  patience: 2  # epochs without a better validation score before stopping; null never stops
  like_sized: false  # whether a batch holds puzzles of like length, which spares padding
  mixed_precision: false  # bfloat16 arithmetic when training on CUDA
  limit: null  # training puzzles to use of each corpus; null is all
  validation_limit: null  # validation puzzles to use of each corpus, for epochs and calibration; an inserter is scored on no others

models:
  pruned_graph:
    options:
      sentence_encoder: frozen  # frozen (the encoder's vectors); over words: lstm, bilstm, attentive
      word_size: 100  # word and entity embeddings
      hidden_size: 256  # sentence, global and decoder states
      entity_size: 150  # entity states
      role_size: 50  # subject, object and other embeddings
      steps: 3  # rounds of message passing
      dropout: 0.1  # on embeddings, sentence vectors and final states
      beam: 64  # orders kept while decoding; exact for five sentences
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
  one_pass:
    features: *no_graph
    training:
      {optimizer: adam, learning_rate: 0.001, encoder_learning_rate: 0.0003, schedule: linear, weight_decay: 0,
       clip_norm: 1, averaging: 0, batch_size: 16, epochs: 3, patience: null, like_sized: true,
       mixed_precision: true, validation_limit: 600}
    options:
      max_tokens: 512  # of the encoder's window
      rank: null  # of the adapters on the encoder's layers; null trains the layers in full
      hidden_size: 256  # of the heads
      graph_layer: false  # attention over each sentence's two nearest, before the heads
      dropout: 0.1  # on the sentence vectors
      pair_loss_weight: 0.5  # of the pairs' cross-entropy, against the whole order's
      lower_case: 0.1  # share of the training documents that are read in lower case
      passes: 1  # readings of a document, in different orders, whose scores are averaged
  insertgnn:
    features: {pooling: mean}
    # The paper's rate of 0.0001 is in the `paper` preset. Early epochs score about chance.
    training: {learning_rate: 0.003, weight_decay: 0.0005, batch_size: 128, epochs: 100, patience: 40}
    options:
      width: 4  # units of each attention head and each GCN layer
      hidden_heads: 16  # heads of each GAT's hidden layer, concatenated
      output_heads: 4  # heads of each GAT's output layer, averaged
      direction: forward  # edges follow the reading order (forward) or run both ways, with shared weights (both) or their own (typed)
      dropout: 0.5  # between layers
      attention_dropout: 0.6  # on attention weights
      loss_weights: [0.2, 0.2, 1.0]  # global, local, fused
  coherence:
    features: {pooling: mean}
    options:
      method: pav  # pav, ssv or msv
      units: sentences  # sentences, or segments (all the text between two slots)
      alpha: 0  # PAV's weight on shared words, against the cosine
      theta: 0.3  # MSV's least cosine
  frozen:
    features: {encoder: google-bert/bert-base-uncased, pooling: cls}
    training: {optimizer: adam, learning_rate: 0.01, epochs: 200, patience: 20}
    options:
      type: A  # P reads the sentence and the paragraph as a pair; A reads each filled paragraph
      hidden_size: 64
      dropout: 0.1
  topological:
    features: {pooling: mean}
    training: {optimizer: adam, learning_rate: 0.01, epochs: 200, patience: 10}
    options: {hidden_size: 64, dropout: 0.1}
  se_grn:
    features: {pooling: mean, coreference: none}
    options:  # as for pruned_graph, and:
      sentence_encoder: frozen
      word_size: 100
      hidden_size: 128
      entity_size: 64
      role_size: 16
      steps: 3
      rounds: 3  # at most, of guessing the unsettled pairs again
      hidden_pairs: 0.2  # share of the true directions that training hides from that network
      dropout: 0.3
  chat_local:
    features: &language_model {encoder: HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f77366fa6b3b4b768ec3050bf629380bac}
    options:
      prompt: 2  # the paper's 1, 2 or 3
      reply_tokens: 64  # at most
  chat_endpoint:  # its rows run once `url` and `model` are set
    options:
      prompt: 2
      url: null  # of an OpenAI-compatible server, such as https://api.openai.com/v1
      model: null  # the name to ask it for
      key_variable: OPENAI_API_KEY  # the environment variable that holds the key, if one is needed
      request: {temperature: 0}  # further fields of each request; null leaves one out
  next_sentence:
    features: {encoder: google-bert/bert-base-uncased}
  fixed_slot:
    options: {slot: 1}  # counted from 0
  positions:
    training: {optimizer: adam, learning_rate: 0.01, batch_size: 128, patience: 5}
    options: {hidden_size: 32}
  likelihood:  # the `encoder` is any causal language model
    features: *language_model
    options:
      window: 512  # tokens; in a longer text, a slot is judged by the text around it
      horizon: null  # drop a slot that trails this many tokens after the sentence, which is faster but rougher; null reads each to the end
      before: "\n"  # what the model reads first; null is its own start token
      after: "\n"  # what is scored after the paragraph

# Ways to divide a corpus's test questions again, and train on some of them. Each has a `share` to
# hold out or a number of `folds`. Its `training` overrides every row's.
protocols:
  toefl_share_5: {label: "TOEFL, validation share 0.05", corpus: toefl, share: 0.05, seeds: &three [1234, 1235, 1236], training: {batch_size: 32, averaging: 0}}
  toefl_share_50: {label: "TOEFL, validation share 0.5", corpus: toefl, share: 0.5, seeds: *three, training: {batch_size: 32, averaging: 0}}
  toefl_folds: {label: "TOEFL, cross-validated", corpus: toefl, folds: 5, seeds: *three, training: {batch_size: 32, patience: 20}}

# A column is a corpus or a protocol. An inserter runs under the protocols of the tables that it names.
insertion_tables:
  Table 1: {label: unsupervised coherence, columns: toefl}
  Table 2: {label: trained and scored on TOEFL, columns: [toefl_share_5, toefl_share_50]}
  Table 3: {label: not trained on TOEFL, columns: [arxiv, toefl]}
  Table 6: {label: the three losses, columns: toefl_share_50}
  Sound protocol: {label: every system on the distinct TOEFL questions, columns: toefl_folds}

# One row each: a model, the corpora it trains on, and those it is scored on (`test`; by default the
# same ones). `options`, `features`, `training` and `seeds` override the values above, and `tables`
# names the tables that show the row. `sweep` lists grids of options and training settings, of which
# validation data picks one. `uses` names an orderer to fuse with. `shipped` weights stand in for training.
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
  pg_original_text: {label: "PG, encoder reading the original text", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {encoder_reads: original}}
  pg_unpruned: {label: "PG, unpruned", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {edges: all}}
  pg_no_entities: {label: "PG, no entity nodes", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {entities: false}}
  pg_mean_pooling: {label: "PG, mean pooling", model: pruned_graph, train: rocstories, tables: Rows of the audit, features: {pooling: mean}}

  attordernet_nips: {label: ATTOrderNet, model: attordernet, train: nips}
  se_graph_nips: {label: SE-Graph, model: se_graph, train: nips}
  pruned_graph_nips: {label: Pruned Graph, model: pruned_graph, train: nips}

  always_b: {label: Always B, model: fixed_slot, test: &both [arxiv, toefl], tables: [Table 1, Table 2, Table 3, Sound protocol]}
  positions: {label: Slots' positions alone, model: positions, train: arxiv, test: *both, tables: [Table 3, Sound protocol]}
  pav: {label: PAV, model: coherence, test: toefl, tables: &unsupervised [Table 1, Sound protocol]}
  ssv: {label: SSV, model: coherence, test: toefl, tables: *unsupervised, options: {method: ssv}}
  msv: {label: MSV, model: coherence, test: toefl, tables: *unsupervised, options: {method: msv}}
  pav_segments: {label: PAV over segments, model: coherence, test: toefl, tables: *unsupervised, options: {units: segments}}
  ssv_segments: {label: SSV over segments, model: coherence, test: toefl, tables: *unsupervised, options: {method: ssv, units: segments}}
  msv_segments: {label: MSV over segments, model: coherence, test: toefl, tables: *unsupervised, options: {method: msv, units: segments}}
  next_sentence: {label: Next-sentence scores, model: next_sentence, test: *both, tables: &main [Table 2, Table 3, Sound protocol]}
  bert_p: {label: "BERT, P-type", model: frozen, train: arxiv, test: *both, tables: *main, options: {type: P}}
  bert_a: {label: "BERT, A-type", model: frozen, train: arxiv, test: *both, tables: *main}
  distilbert_p: {label: "DistilBERT, P-type", model: frozen, train: arxiv, test: *both, tables: *main, features: &distilbert {encoder: distilbert/distilbert-base-uncased}, options: {type: P}}
  distilbert_a: {label: "DistilBERT, A-type", model: frozen, train: arxiv, test: *both, tables: *main, features: *distilbert}
  roberta_p: {label: "RoBERTa, P-type", model: frozen, train: arxiv, test: *both, tables: *main, features: &roberta {encoder: FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b}, options: {type: P}}
  roberta_a: {label: "RoBERTa, A-type", model: frozen, train: arxiv, test: *both, tables: *main, features: *roberta}
  topological: {label: Topological Sort, model: topological, train: arxiv, test: *both, tables: *main}
  se_grn: {label: SE-GRN, model: se_grn, train: arxiv, test: *both, tables: *main}
  chat_local_1: {label: "Local chat model, prompt 1", model: chat_local, test: toefl, tables: *main, options: {prompt: 1}}
  chat_local_2: {label: "Local chat model, prompt 2", model: chat_local, test: toefl, tables: *main}
  chat_local_3: {label: "Local chat model, prompt 3", model: chat_local, test: toefl, tables: *main, options: {prompt: 3}}
  chat_endpoint_1: {label: "Chat endpoint, prompt 1", model: chat_endpoint, test: toefl, tables: *main, options: {prompt: 1}}
  chat_endpoint_2: {label: "Chat endpoint, prompt 2", model: chat_endpoint, test: toefl, tables: *main}
  chat_endpoint_3: {label: "Chat endpoint, prompt 3", model: chat_endpoint, test: toefl, tables: *main, options: {prompt: 3}}
  insertgnn_global: {label: "InsertGNN, global loss", model: insertgnn, tables: Table 6, options: {loss_weights: [1, 0, 0]}}
  insertgnn_local: {label: "InsertGNN, global and local losses", model: insertgnn, tables: Table 6, options: {loss_weights: [1, 1, 0]}}
  insertgnn: {label: InsertGNN, model: insertgnn, train: arxiv, test: *both, tables: [Table 2, Table 3, Table 6, Sound protocol]}
  insertgnn_tuned:
    label: InsertGNN, tuned
    model: insertgnn
    train: arxiv
    test: *both
    tables: *main
    options: {attention_dropout: 0, dropout: 0.2}
    training: {learning_rate: 0.003, batch_size: 128, epochs: 30, patience: 6}
    sweep:
      - options: {width: [4, 16], direction: [both, typed]}
      - options: {width: [4, 16], direction: [typed], loss_weights: [[1, 0.2, 1], [0.2, 1, 1], [1, 1, 1]]}

  one_pass: {label: "One-pass orderer, briefly trained", model: one_pass, train: rocstories, tables: Seamline's own, training: {limit: 3000, epochs: 1}}
  fast:
    label: fast
    model: one_pass
    train: &orderable [rocstories, nips, arxiv_abstracts]
    test: [rocstories, nips]
    tables: Seamline's own
    features: {encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
    training: {batch_size: 128, epochs: 6}
    shipped: true
  best:
    label: best
    model: one_pass
    train: *orderable
    test: [rocstories, nips]
    tables: Seamline's own
    features: *roberta
    training: {batch_size: 128, epochs: 4, encoder_learning_rate: 0.0006}
    options: {rank: 64, hidden_size: 384}
    shipped: true
  likelihood: &likelihood
    label: Likelihood of the filled paragraph
    model: likelihood
    train: [arxiv, story_questions]  # only their validation questions are read, to fit its weights
    test: *both
    tables: *main
    shipped: true
  fused_fast: {<<: *likelihood, label: Likelihood and fast, uses: fast}
  fused_best: {<<: *likelihood, label: Likelihood and best, uses: best}

# An experiment's stored pairwise scores, decoded again: exact, topological_shuffled or
# topological_gold.
decodings:
  b_tsort_shuffled: {label: "B-TSort's scores, shuffled numbering", scores: b_tsort, method: topological_shuffled, tables: Rows of the audit}
  b_tsort_gold: {label: "B-TSort's scores, gold numbering", scores: b_tsort, method: topological_gold, tables: Rows of the audit}
  b_tsort_exact: {label: "B-TSort's scores, exact search", scores: b_tsort, method: exact, tables: Rows of the audit}

# Other systems' orders, as rows that are scored and can vote. name: {label, files: {corpus: path}}
outside: {}

# Votes over rows that share their seeds: `by: answers` (a majority, pair by pair for orders) or
# `by: probabilities` (their mean). `weights` maps members to their number of votes, by default 1.
votes:
  paper_vote: {label: "Majority vote of Enhancing PtrNet, B-TSort and PG", members: [enhanced_pointer, b_tsort, pruned_graph], tables: Table 3}
  vote: {label: "Majority vote of PG, SE-Graph and ATTOrderNet", members: [pruned_graph, se_graph, attordernet], tables: Table 3}
  ensemble: {label: Ensemble of best and fast, members: [best, fast], by: probabilities, weights: {best: 2}, tables: Seamline's own}
  insertion_vote: {label: "Vote of tuned InsertGNN, SE-GRN and Topological Sort", members: [insertgnn_tuned, se_grn, topological], tables: *main}

# Paired differences, `row` minus `against`. A line is shown when both of its rows run.
audit:
  order_blind: {label: Pronouns resolved order-blind vs left alone, row: pruned_graph, against: pg_pronouns_left}
  nearest_shuffled: {label: Nearest antecedent in the shuffled order vs left alone, row: pg_nearest_shuffled, against: pg_pronouns_left}
  nearest_gold: {label: Nearest antecedent in the true order vs left alone, row: pg_nearest_gold, against: pg_pronouns_left}
  pronoun_leak: {label: Nearest antecedent in the true vs the shuffled order, row: pg_nearest_gold, against: pg_nearest_shuffled}
  resolved_text: {label: Encoder reading resolved vs original text, row: pruned_graph, against: pg_original_text}
  numbering_leak: {label: B-TSort with gold vs shuffled numbering, row: b_tsort_gold, against: b_tsort_shuffled}
  exact_search: {label: B-TSort with exact search vs shuffled numbering, row: b_tsort_exact, against: b_tsort_shuffled}
  pruning: {label: Pruned vs unpruned edges, row: pruned_graph, against: pg_unpruned}
  entities: {label: Entity nodes vs none, row: pruned_graph, against: pg_no_entities}
  pooling: {label: SBERT-WK vs mean pooling, row: pruned_graph, against: pg_mean_pooling}
