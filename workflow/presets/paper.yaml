# The papers' own encoders, sizes, optimisers and epochs, with Stanza and CoreNLP: for a GPU, and it needs Java.
# docs/models.md says where a row departs from them.
# Set features.word_vectors to glove.6B.100d.txt to start words as the papers do.
shards: 8
build_prose: true
features:
  parser: stanza
  coreference: corenlp
  encoder_reads: resolved
  encoder: sentence-transformers/bert-base-nli-mean-tokens
training:
  {optimizer: adadelta, learning_rate: 1.0, averaging: 0, batch_size: 16, epochs: 100, patience: 5}
models:
  pruned_graph:
    training: {batch_size: 32}
    options: {hidden_size: 768, dropout: 0.5}
  se_graph:
    options: {hidden_size: 512, dropout: 0.5}
  attordernet:
    training: {patience: 15}
    options: {hidden_size: 1024, feed_forward_size: 2048}
  lstm_ptrnet:
    training: {batch_size: 128}
    options: {dropout: 0.1}
  set2seq:
    training: {optimizer: adam, learning_rate: 0.0005, batch_size: 10}
    options: {hidden_size: 1000}
  han:
    training: {optimizer: adam, learning_rate: 0.0001, batch_size: 64}
    options: {hidden_size: 512, feed_forward_size: 2048}
  enhanced_pointer:
    options: {hidden_size: 512, feed_forward_size: 2048, pair_size: 256}
  slm:
    training: {optimizer: adam, learning_rate: 0.0003, batch_size: 32}
    options: {hidden_size: 768, feed_forward_size: 3072}
  ranktxnet:
    features: {encoder: google-bert/bert-base-uncased}
    # The paper's 0.005 is for the scoring head; here the rate also drives the attention layers.
    training: {optimizer: adam, learning_rate: 0.0001, encoder_learning_rate: 0.00005, epochs: 10}
    options: {hidden_size: 768, feed_forward_size: 3072}
  b_tsort:
    features: {encoder: google-bert/bert-base-uncased}
    # Three stories are 30 pairs, about the paper's batch.
    training:
      {optimizer: adam, learning_rate: 0.00005, encoder_learning_rate: 0.00005, batch_size: 3, epochs: 3}
    options: {pairs: null}
  insertgnn:
    features: {encoder: sentence-transformers/bert-base-nli-stsb-mean-tokens}
    training: {optimizer: adam, learning_rate: 0.0001, batch_size: 32, patience: null}
experiments:
  se_graph_coreference: {features: {coreference: corenlp}}
  pg_bilstm: {options: {dropout: 0.5}}
