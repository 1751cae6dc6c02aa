# The bundled, model-written corpus: every stage and the headline models, with no corpus download.
rows: [vote, insertgnn, one_pass, ensemble]
stand_ins:
  {rocstories: sample_stories, nips: sample_stories, arxiv_abstracts: sample_stories, prose: sample_stories,
   arxiv: sample_paragraphs, story_questions: sample_paragraphs, prose_questions: sample_paragraphs,
   prose_passages: sample_paragraphs, toefl: sample_questions}
training: {batch_size: 16, patience: 5}
protocols:
  toefl_share_5: null
  toefl_share_50: null
  toefl_folds: {label: "Sample questions, cross-validated", seeds: 1234}
experiments:
  best: &briefly {test: [prose, toefl]}  # the judge takes about a second for a question
  fast: *briefly
