# A few dozen of the sample's documents and one epoch, for the tests of the DAG.
rows: [vote, insertgnn]
stand_ins:
  {rocstories: sample_stories, nips: sample_stories, arxiv_abstracts: sample_stories, prose: sample_stories,
   arxiv: sample_paragraphs, story_questions: sample_paragraphs, prose_questions: sample_paragraphs,
   prose_passages: sample_paragraphs, toefl: sample_questions}
corpora:
  sample_stories: {limit: {train: 24, validation: 6, test: 6}}
  sample_paragraphs: {limit: {train: 6, validation: 2, test: 2}, questions: 2}
  sample_questions: {limit: {test: 4}}
training: {epochs: 1, batch_size: 8}
models:
  pruned_graph: {options: {hidden_size: 32}}
  se_graph: {options: {hidden_size: 32}}
  attordernet: {options: {hidden_size: 32, feed_forward_size: 32}}
  lstm_ptrnet: {options: {hidden_size: 32}}
  set2seq: {options: {hidden_size: 32}}
  han: {options: {hidden_size: 32, layers: 1}}
  enhanced_pointer: {options: {hidden_size: 32, feed_forward_size: 32, pair_size: 16}}
  slm: {options: {hidden_size: 32, feed_forward_size: 32}}
  ranktxnet: {options: {hidden_size: 32, feed_forward_size: 32, head_size: 32}}
  one_pass: {options: {hidden_size: 32}, training: {epochs: 1, batch_size: 8}}
  se_grn: {options: {hidden_size: 32}}
  insertgnn: {training: {epochs: 1}}
protocols: null
