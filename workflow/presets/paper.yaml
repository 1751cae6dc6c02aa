# The papers' own encoders, sizes, optimisers and epochs, with Stanza: for a GPU.
# Set features.word_vectors to glove.6B.100d.txt to start words as the papers do.
features:
  parser: stanza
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
  insertgnn:
    features: {encoder: sentence-transformers/bert-base-nli-stsb-mean-tokens}
    training: {optimizer: adam, learning_rate: 0.0001, batch_size: 32, patience: null}
