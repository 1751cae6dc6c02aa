# What the keys mean that many corpora, rows or models share, by the class that has them.
# A key of config.yaml, or of one model's `options`, is explained by its comment there.

Corpus:
  format: of its files; see your-data.md
  encoding: null is UTF-8, UTF-16 or Windows-1252, whichever it is
  delimiter: of a table; null finds it
  header: whether a table has one; null finds out
  columns: the names of a table's columns, where they are not the usual ones
  layout: "of a text: one sentence a line, or running"
  marks: of a question's slots
  keys_from: whether an answer that is a bare number counts from 0 or from 1; null stops unless the file shows which
  label: its name in the tables
  task: what its puzzles ask for
  path: your own file, folder or pattern, split 80/10/10; or one for each of `train`, `validation` and `test`
  files: its files in `data_dir`, by split or as `all`
  bundled: true reads the files from resources/sample/
  source: another corpus, whose folder and downloads hold the files
  skip: true puts bad records in rejects.jsonl, instead of stopping
  split_seed: another number gives another 80/10/10 split
  sample: documents to keep of the whole corpus; null is all
  limit: by split, the documents to keep of it
  questions: four-slot questions to make of each document
  filter: which documents are kept
  scored: which validation and test documents are kept
  unseen: genres that go wholly to the test split
  optional: true leaves it out of every row when its files are missing, and says so
  passages: the files hold the prose corpus's whole documents, to be cut into passages across paragraph breaks
  any_language: true accepts running text that is not English, and cuts it into sentences by English rules
Columns:
  id: the column of a record's id
  text: that of its running text
  sentences: those of its sentences
  segments: that of the texts between a question's slots
  sentence: that of the sentence to insert
  answer: that of the true order or slot
  categories: that which `filter.categories` reads
  document: that of its source; records that share one share a split
  genre: that of its genre, by which the tables are divided
  position: that of a sentence's place, where each row holds one sentence
Filter:
  categories: a document needs one of these, or a subcategory of one; null takes any
  min_sentences: that a document has
  max_sentences: null is no limit
  min_characters: that a document has
  max_mathematics: share of the characters that lie in LaTeX formulas
Scored:
  min_sentences: that a validation or test document has
  max_sentences: null is no limit
  per_genre: by split, the documents to keep of each genre
  passed_over: by split, an earlier sample of so many a genre, whose source documents are left out, unless that leaves none
Slurm:
  account: that the jobs are charged to
  partition: for the jobs that use no GPU
TableRow:
  label: its name in the tables
  tables: those that show it
  published: a paper's figures for it, which stand beside ours
ModelDefaults:
  options: the model's own, which are listed below
  features: overrides the top-level `features`
  training: overrides the top-level `training`
ExperimentRow:
  model: a built-in model's name, or `module:Class`
  train: the corpora that it trains on
  test: those that it is scored on; null is the same ones
  seeds: overrides the top-level `seeds`
  sweep: grids of `options`, `features` and `training`, of which validation data picks one point
  uses: the orderer or the judge that it works with
  start_from: a shipped model, a row or a run's folder to train on from
  shipped: true scores the shipped weights of that name, unless `retrain` is set
  only_if_named: true runs it only if `rows` names it, as befits a row that may cost money
DecodingRow:
  scores: the experiment whose pairwise scores are decoded
  method: how an order is found from them
OutsideRow:
  files: by corpus, the file of its answers
  indices: whether an `order` counts the sentences in our shuffle or in their true order
  invalid: what becomes of an invalid or missing answer
Published:
  source: where the figures were published
  figures: by corpus, the `tau`, `pmr`, `position_accuracy` or `accuracy`, as fractions
QuotedRow:
  label: its name in the tables
VoteRow:
  members: the rows that vote
  weights: by member, its number of votes; the default is 1
  by: a majority of the answers, or the mean of the probabilities
Protocol:
  label: its name in the tables
  corpus: whose test questions are divided
  share: of the questions that are held out
  folds: for cross-validation, in place of `share`
  seeds: one training for each
  training: overrides every row's `training`
InsertionTable:
  label: its heading
  columns: corpora or protocols
  also: further rows, shown in the columns that they are scored on anyway
Comparison:
  label: its name in the tables
  row: the first row
  against: the row that is subtracted from it

PointerOptions:
  beam: orders kept while decoding; 1 is greedy
SentenceEncoderOptions:
  sentence_encoder: the encoder's vectors, frozen or fine-tuned, or a network over words
  word_size: of the word embeddings
  hidden_size: of the sentences' states
  dropout: while training
GraphOptions:
  entity_size: of the entities' states
  role_size: of the subject, object and other embeddings
  steps: rounds of message passing
AttentionOptions:
  hidden_size: of the sentences' states
  layers: of self-attention over the sentences
  heads: attention heads in each layer
  feed_forward_size: inner width of each layer
  dropout: while training
HeadOptions:
  hidden_size: of the network over the frozen vectors
  dropout: while training
PositionOptions:
  hidden_size: of its network
FixedSlotOptions:
  slot: the one that it always answers, counted from 0
ChatOptions:
  prompt: null asks for a fixed form of answer; 1, 2 and 3 are the paper's; or your own text, with {paragraph} and {sentence}, or with {sentences}
  system: a system message
  examples: solved puzzles that come first, each a `reply` with `sentences`, or with a `paragraph` and a `sentence`
