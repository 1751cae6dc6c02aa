# The settings, with their defaults. These layers override them, the later ones winning: the preset
# (workflow/presets/), a config.yaml in another working directory, --configfile, --config.

preset: sample  # sample, test, laptop, full or paper
data_dir: null  # files in DATA_DIR/<corpus>/ are used instead of a download
sources: null  # download addresses and checksums; null is resources/sources.yaml
build_prose: false  # true builds the prose corpus where data_dir lacks it, as the full and paper presets do; see docs/prose.md
as_published: false  # true keeps only the training stories and the arXiv abstracts that the published runs read
cache_dir: results/cache  # parses and sentence vectors, shared by all presets
model_dir: null  # spaCy's and Stanza's models, CoreNLP's jars, and the converted shipped ones; null is $SEAMLINE_MODEL_DIR, or else ~/.cache/seamline
device: auto  # auto (CUDA when present, else the CPU), cpu or cuda
precision: float32  # or bfloat16: mixed precision, for a GPU or a CPU that has it
threads: null  # for each heavy job; null is half of the cores in use, from 1 to 8, and 4 on a cluster
shards: 1  # jobs that share each corpus's parsing, costly coreference, embedding and costly predictions
checkpoint_minutes: 5  # time between the checkpoints that killed training resumes from
puzzle_seed: 1234  # seeds the shuffles and the choice of slots
seeds: [1234]  # one training run for each; a row shows their mean
rows: null  # the rows to run, with those that they are made of; null is all of them
measures: null  # those that the target results/figures gathers beside the tables; see docs/workflow.md
retrain: false  # true trains Seamline's own rows afresh, instead of scoring the shipped weights
reference: [pruned_graph, insertgnn]  # the row that the others are tested against, or one for each task; null is no tests. Left as it is, a corpus's first orderer stands in where Pruned Graph is not scored
stand_ins: {}  # corpus: the corpus to read in its place

slurm:  # for the slurm profile; null leaves a choice to the cluster
  account: null
  partition: null
  gpu_partition: null  # for the jobs that use a GPU; null is `partition`
  gpu_model: null  # such as a100
  most_minutes: 1440  # that a job asks for; one that runs out goes on when it is retried

# How puzzles become graphs. A model, and then an experiment, may override each of these.
features:
  parser: spacy  # spacy or stanza
  coreference: sieve  # none, sieve, corenlp (needs Java) or stanza; for the audit, nearest_shuffled, nearest_gold or corenlp_gold
  encoder_reads: original  # original or resolved text; the graph has the resolved pronouns either way
  encoder: sentence-transformers/all-MiniLM-L6-v2  # NAME, NAME@REVISION or a folder
  pooling: sbert_wk  # mean, sbert_wk or cls (the first token)
  word_vectors: null  # a GloVe text file; null starts words from the encoder's input embeddings
  edges: nearest  # links between sentences: nearest (by cosine), shared_entity or all
  neighbours: 2  # links that each sentence makes under `nearest`
  entities: true  # a node for each noun that two or more sentences hold

# The training loop. A model, and then an experiment, may override each of these. One that you set in
# a later layer beats those of the built-in models, rows and protocols.
training:
  optimizer: adam  # adam or adadelta
  learning_rate: 0.001  # at its peak
  schedule: constant  # or linear: up over the first 5% of the steps, then down to zero
  encoder_learning_rate: 0.0001  # for the pretrained part of a model that fine-tunes
  clip_norm: null  # longest gradient allowed; null is no limit
  weight_decay: 0.00001  # L2, added to the gradient
  averaging: 0.99  # decay of the moving average of the weights that is scored and kept; 0 is none
  batch_size: 32  # puzzles a step
  epochs: 20  # at most; 0 only calibrates the weights of `start_from`
  epoch_size: null  # puzzles in an epoch; null is the sum of their weights
  weights: {}  # corpus or genre: how often its puzzles are met, against 1 for the others
  frozen_layers: 0  # lowest layers of a pretrained part that stay as they are
  encoder_dropout: true  # false turns a pretrained part's dropout off, which suits short training
  patience: 2  # epochs without a better validation score before stopping; null never stops
  min_steps: 0  # before so many steps, no epoch is kept for its validation score, and none stops training
  like_sized: false  # whether a batch holds puzzles of like length, which spares padding
  mixed_precision: false  # bfloat16 arithmetic when training on CUDA, and on a CPU if `precision` is bfloat16
  eight_bits: false  # 8-bit products with the fixed weights under low-rank adapters, on a CPU, also with bfloat16; two to three times as fast with AVX2 or VNNI
  limit: null  # training puzzles to use of each corpus; null is all
  validation_limit: null  # validation puzzles to use of each corpus, for epochs and calibration; an inserter is scored on no others

# The sections below add to, or change, the built-in entries in workflow/catalogue/.

# Your own, such as  mine: {task: ordering, path: essays.csv}
corpora: {}

# Each model's `options`, `features` and `training`, for all its rows.
models: {}

# One row each: a model, the corpora it trains on, and those it is scored on (`test`; by default the
# same ones). `options`, `features`, `training` and `seeds` override the values above, and `tables`
# names the tables that show the row. `sweep` lists grids of options, features and training settings, of which
# validation data picks one. `uses` names an orderer or a judge to work with. `start_from` names a
# shipped model, a row or a run's folder to train on from. `shipped` weights stand in for training.
experiments: {}

# Other systems' answers, as rows that are scored and can vote: name: {label, files: {corpus: path}}.
# With `indices: source`, an `order` counts the sentences in their true order, and not in our shuffle.
# With `invalid: wrong`, an invalid or missing answer counts as wrong, and the tables show their share.
outside: {}

# Other systems' published figures, which the tables show with their source:
# name: {label, source, figures: {corpus: {metric: value}}}.
quoted: {}

# Votes over rows that share their seeds: `by: answers` (a majority, pair by pair for orders) or
# `by: probabilities` (their mean). `weights` maps members to their number of votes, by default 1.
votes: {}

# An experiment's stored pairwise scores, decoded again: exact, topological_shuffled or
# topological_gold.
decodings: {}

# Ways to divide a corpus's test questions again, and train on some of them. Each has a `share` to
# hold out or a number of `folds`. Its `training` overrides every row's.
protocols: {}

# A column is a corpus or a protocol. An inserter runs under the protocols of the tables that it names.
# A table also shows the rows under `also`, in the columns that they are scored on anyway.
insertion_tables: {}

# Paired differences, `row` minus `against`. A line is shown when both of its rows run.
audit: {}
