# Seamline's own corpora, models and rows.
# config.yaml says what each section holds, and overrides this file.

corpora:
  story_questions:
    label: Story questions
    task: insertion
    format: story_tsv
    source: rocstories
    files: {train: train.tsv, validation: valid.tsv, test: test.tsv}
    limit: {train: 500, validation: 500, test: 500}
  prose:
    label: Prose
    task: ordering
    files: {all: "*.jsonl*"}
    optional: true
    unseen: onestop
    scored: &paragraphs  # which held-out documents are kept
      min_sentences: 4  # that a validation or test document has
      max_sentences: 8  # null is no limit
      per_genre: {validation: 50, test: 100}  # split: documents to keep of each genre
      passed_over: {test: 100}  # split: an earlier sample of so many a genre, whose source documents are left out, unless that leaves none
  prose_questions:  # of the same paragraphs
    label: Prose questions
    task: insertion
    source: prose
    files: {all: "*.jsonl*"}
    optional: true
    unseen: onestop
    scored: *paragraphs
  prose_passages:  # of the same documents
    label: Prose passages
    task: insertion
    source: prose
    files: {all: documents.parquet}
    passages: true  # the files hold the prose corpus's whole documents, to be cut into passages across paragraph breaks
    optional: true
    unseen: onestop
    scored: *paragraphs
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
    any_language: false  # true accepts running text that is not English, and cuts it into sentences by English rules
    bundled: true
    questions: 6
  sample_questions:
    label: Sample questions
    task: insertion
    format: toefl
    files: {test: questions.txt}
    bundled: true

models:
  one_pass:
    features: {coreference: none, edges: all, entities: false}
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
      consensus: 0  # where it is unsure, the weight of an order's expected number of right pairs, against its score
      judged_orders: 8  # at most, of its leading orders, that a judge which it `uses` reads
      considered_orders: null  # of its leading orders, that the judge scores by the joins of those that it reads; null is only those
      judged_within: null  # of up to five slots, the judge reads only those whose score by the orderer trails the first by less than this; null reads all
      sure_above: 0.7  # its own probability of its first order, above which the judge is not asked
  judge:
    features: &roberta {encoder: FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b}
    training:
      {optimizer: adam, learning_rate: 0.0003, encoder_learning_rate: 0.0004, schedule: linear, weight_decay: 0,
       clip_norm: 1, averaging: 0, batch_size: 4, epochs: 1, patience: null, encoder_dropout: false,
       frozen_layers: 5, mixed_precision: true, validation_limit: 600}
    options:
      max_tokens: 384  # of its window; it trains on two thirds of that, and reads longer texts in half
      rank: 64  # of the adapters on the encoder's layers; null trains the layers in full
      layers: null  # of the encoder that are kept, from the lowest up; null keeps all
      adapted_layers: null  # of those, the highest that can learn; null is all of them
      paragraph_breaks: false  # whether it reads a line break after each paragraph
      strays: 0.35  # share of the training paragraphs that are also read with a stray
      rival_orders: 0.4  # share that are also read in a wrong order of the row that it `uses`, or without one, with blocks exchanged
      excerpts: 0  # share that also give a gap and its neighbours, filled rightly and with other sentences of the text
      related_strays: 0  # share of the strays from the paragraph's own document that are chosen for the words that they share with it
      omissions: 0  # share of the training paragraphs that are also read without one sentence
  likelihood:  # the `encoder` is any causal language model
    features: {encoder: HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f77366fa6b3b4b768ec3050bf629380bac}
    options:
      window: 512  # tokens; in a longer text, a slot is judged by the text around it
      horizon: null  # drop a slot that trails this many tokens after the sentence, which is faster but rougher; null reads each to the end
      rivals_within: null  # read only the slots whose log-odds trail the first by less than this, as the rows that it `uses` score them; null reads all
      judged_within: null  # of up to five slots, a judge reads only those whose score by the orderer trails the first by less than this; null reads all
      before: "\n"  # what the model reads first; null is its own start token
      after: "\n"  # what is scored after the paragraph

experiments:
  one_pass: {label: "One-pass orderer, briefly trained", model: one_pass, train: rocstories, tables: Seamline's own, training: {limit: 3000, epochs: 1}}
  fast:
    label: fast
    model: one_pass
    train: &orderable [prose, rocstories, nips, arxiv_abstracts]
    test: &both [prose, rocstories, nips, prose_questions, arxiv, toefl]
    tables: Seamline's own
    features: &minilm {encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
    training:
      batch_size: 128
      epochs: 6
      weights: &mix  # exam passages read like textbooks, and Wikipedia is three fifths of the prose
        {wikipedia: 0.25, speeches: 0.75, medquad: 0.75, fairytales: 2, standardebooks: 2.5, blog18f: 2.5}
    options: {lower_case: 0.03, consensus: 1}
    shipped: true
  judge:
    label: Judge
    model: judge
    train: [prose_questions, prose_passages, arxiv, story_questions]
    test: &asked [prose_questions, arxiv, toefl]
    tables: Table 3
    uses: fast
    features: {encoder: FacebookAI/roberta-large@722cf37b1afa9454edce342e7895e588b6ff1d59}
    options: {layers: 16, adapted_layers: 8, paragraph_breaks: true, strays: 0.6, rival_orders: 0.6, excerpts: 0.4}
    training: {batch_size: 32, frozen_layers: 0, weights: *mix}
    shipped: true
  best:
    label: best
    model: one_pass
    train: *orderable
    test: *both
    tables: Seamline's own
    uses: judge
    features: *roberta
    training: {batch_size: 128, epochs: 4, encoder_learning_rate: 0.0006, weights: *mix}
    options: {rank: 64, hidden_size: 384, lower_case: 0.03, judged_orders: 6, considered_orders: 100, judged_within: 4}
    shipped: true
  likelihood:
    label: Likelihood of the filled paragraph
    model: likelihood
    train: [prose_questions, arxiv, story_questions]  # only their validation questions are read, to fit its weights
    test: *asked
    tables: [Table 2, Table 3, Sound protocol]
    shipped: true

votes:
  ensemble: {label: Ensemble of best and fast, members: [best, fast], by: probabilities, weights: {best: 2}, tables: Seamline's own}
