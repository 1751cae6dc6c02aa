# Every setting, with its default. These layers override it, the later ones winning: the preset
# (workflow/presets/), a config.yaml in another working directory, --configfile, --config.

preset: sample  # sample, test, laptop, full or paper
data_dir: null  # files in DATA_DIR/<corpus>/ are used instead of a download
sources: null  # download addresses and checksums; null is resources/sources.yaml
cache_dir: results/cache  # parses and sentence vectors, shared by all presets
model_dir: null  # spaCy's and Stanza's models; null is ~/.cache/seamline
device: auto  # auto (CUDA when present, else the CPU), cpu or cuda
threads: null  # for each heavy job; null is half of the cores in use, from 1 to 8
checkpoint_minutes: 5  # time between the checkpoints that killed training resumes from
puzzle_seed: 1234  # seeds the shuffles and the choice of slots
seeds: [1234]  # one training run for each; a row shows their mean
rows: null  # the experiments and votes to run; null is all of them
stand_ins: {}  # corpus: the corpus to read in its place

corpora:
  rocstories:
    label: ROCStories  # its name in the tables
    task: ordering  # ordering or insertion
    format: story_tsv  # story_tsv, eos_lines, toefl or abstracts_jsonl
    files: {train: train.tsv, validation: valid.tsv, test: test.tsv}  # or `all`, split 80/10/10
    bundled: false  # true reads the files from resources/sample/
    encoding: null  # null is UTF-8, or what a byte-order mark says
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
    filter:
      # An abstract needs one of these categories, or a subcategory of one; null takes any.
      categories: [astro-ph, cs.CR, cs.CV, cs.IT, cs.NI, econ, gr-qc, hep-th, quant-ph]
      min_sentences: 5  # the paper's
      max_sentences: 40  # null is no limit
      min_characters: 300  # the paper says words, but its abstracts average 121 words
      max_mathematics: 0.1  # share of the characters that lie in LaTeX formulas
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
  coreference: sieve  # none, sieve or stanza
  encoder_reads: resolved  # resolved or original text
  encoder: sentence-transformers/all-MiniLM-L6-v2  # NAME, NAME@REVISION or a folder
  pooling: sbert_wk  # mean or sbert_wk
  word_vectors: null  # a GloVe text file; null starts words from the encoder's input embeddings
  edges: nearest  # links between sentences: nearest (by cosine), shared_entity or all
  neighbours: 2  # links that each sentence makes under `nearest`
  entities: true  # a node for each noun that two or more sentences hold

# The training loop. A model, and then an experiment, may override each of these.
training:
  optimizer: adam  # adam or adadelta
  learning_rate: 0.001  # constant throughout
  weight_decay: 0.00001  # L2, added to the gradient
  averaging: 0.99  # decay of the moving average of the weights that is scored and kept; 0 is none
  batch_size: 32  # puzzles a step
  epochs: 20  # at most
  patience: 2  # epochs without a better validation score before stopping; null never stops

models:
  pruned_graph:
    options:
      sentence_encoder: frozen  # frozen (the encoder's vectors) or bilstm (over words)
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
    features: {coreference: none, edges: all, entities: false}
    options:  # as for pruned_graph, and:
      sentence_encoder: bilstm
      word_size: 100
      hidden_size: 256
      layers: 2  # self-attention layers over the sentences
      heads: 8  # attention heads in each
      feed_forward_size: 512  # inner width of each
      dropout: 0.1
      beam: 64
  insertgnn:
    features: {pooling: mean}
    # The paper's rate of 0.0001 is in the `paper` preset. Early epochs score about chance.
    training: {learning_rate: 0.003, weight_decay: 0.0005, batch_size: 128, epochs: 100, patience: 40}
    options:
      width: 4  # units of each attention head and each GCN layer
      hidden_heads: 16  # heads of each GAT's hidden layer, concatenated
      output_heads: 4  # heads of each GAT's output layer, averaged
      direction: forward  # edges follow the reading order (forward) or run both ways (both)
      dropout: 0.5  # between layers
      attention_dropout: 0.6  # on attention weights
      loss_weights: [0.2, 0.2, 1.0]  # global, local, fused

# One row each: a model, the corpus it trains on, and the corpora it is scored on (by default the
# same one). `options`, `features`, `training` and `seeds` override the values above.
experiments:
  attordernet: {label: ATTOrderNet, model: attordernet, train: rocstories}
  se_graph: {label: SE-Graph, model: se_graph, train: rocstories}
  pruned_graph: {label: Pruned Graph, model: pruned_graph, train: rocstories}
  insertgnn: {label: InsertGNN, model: insertgnn, train: arxiv, test: [arxiv, toefl]}

# Pairwise majority votes over ordering experiments that share their seeds.
votes:
  vote: {label: Majority vote, members: [pruned_graph, se_graph, attordernet]}
