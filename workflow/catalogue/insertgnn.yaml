# InsertGNN: its corpora, models, protocols, tables and rows.
# config.yaml says what each section holds, and overrides this file.

corpora:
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

models:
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
      standardise: false  # true gives each dimension of the vectors a mean of 0 and a variance of 1
      standardise_states: false  # true does the same for the slots' states, before the tanh that scores them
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
    features: {encoder: HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f77366fa6b3b4b768ec3050bf629380bac, coreference: none, edges: all, entities: false}
    options:
      prompt: null
      system: null
      examples: []
      temperature: 0  # above 0, each seed gives a separate sample
      reply_tokens: 64  # at most
      letters: false  # true writes no reply, and takes the answer letter that the model finds likeliest
  chat_endpoint:  # its rows run once `url` and `model` are set
    features: {coreference: none, edges: all, entities: false}
    options:
      prompt: null
      system: null
      examples: []
      url: null  # of an OpenAI-compatible server, such as https://api.openai.com/v1
      model: null  # the name to ask it for
      key_variable: OPENAI_API_KEY  # the environment variable that holds the key, if one is needed
      request: {temperature: 0}  # further fields of each request; null leaves one out; at another temperature, each seed gives a separate sample
  next_sentence:
    features: {encoder: google-bert/bert-base-uncased}
  fixed_slot:
    options: {slot: 1}  # counted from 0
  positions:
    training: {optimizer: adam, learning_rate: 0.01, batch_size: 128, patience: 5}
    options: {hidden_size: 32}

protocols:
  toefl_share_5: {label: "TOEFL, validation share 0.05", corpus: toefl, share: 0.05, seeds: &three [1234, 1235, 1236], training: {batch_size: 32, averaging: 0}}
  toefl_share_50: {label: "TOEFL, validation share 0.5", corpus: toefl, share: 0.5, seeds: *three, training: {batch_size: 32, averaging: 0}}
  toefl_folds: {label: "TOEFL, cross-validated", corpus: toefl, folds: 5, seeds: *three, training: {batch_size: 32, averaging: 0, min_steps: 100, patience: 20}}

insertion_tables:
  Table 1: {label: unsupervised coherence, columns: toefl}
  Table 2: {label: trained and scored on TOEFL, columns: [toefl_share_5, toefl_share_50]}
  Table 3: {label: not trained on TOEFL, columns: [arxiv, toefl], also: [best, fast]}
  Table 6: {label: the three losses, columns: toefl_share_50}
  Sound protocol: {label: every system on the distinct TOEFL questions, columns: toefl_folds}

experiments:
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
  chat_letters_1: {label: "Local chat model by letter, prompt 1", model: chat_local, test: toefl, tables: *main, features: &larger {encoder: HuggingFaceTB/SmolLM2-360M-Instruct@a10cc1512eabd3dde888204e902eca88bddb4951}, options: {prompt: 1, letters: true}}
  chat_letters_2: {label: "Local chat model by letter, prompt 2", model: chat_local, test: toefl, tables: *main, features: *larger, options: {prompt: 2, letters: true}}
  chat_local_1: {label: "Local chat model, prompt 1", model: chat_local, test: toefl, tables: *main, options: {prompt: 1}}
  chat_local_2: {label: "Local chat model, prompt 2", model: chat_local, test: toefl, tables: *main, options: {prompt: 2}}
  chat_local_3: {label: "Local chat model, prompt 3", model: chat_local, test: toefl, tables: *main, options: {prompt: 3}}
  chat_endpoint_1: {label: "Chat endpoint, prompt 1", model: chat_endpoint, test: toefl, tables: *main, options: {prompt: 1}}
  chat_endpoint_2: {label: "Chat endpoint, prompt 2", model: chat_endpoint, test: toefl, tables: *main, options: {prompt: 2}}
  chat_endpoint_3: {label: "Chat endpoint, prompt 3", model: chat_endpoint, test: toefl, tables: *main, options: {prompt: 3}}
  chat_endpoint_inserts: {label: Chat endpoint, model: chat_endpoint, test: toefl, tables: *main, only_if_named: true}
  chat_endpoint_orders: {label: Chat endpoint, model: chat_endpoint, test: rocstories, tables: Chat models, only_if_named: true}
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

votes:
  insertion_vote: {label: "Vote of tuned InsertGNN, SE-GRN and Topological Sort", members: [insertgnn_tuned, se_grn, topological], tables: *main}
