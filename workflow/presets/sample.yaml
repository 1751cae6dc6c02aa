# The bundled, model-written corpus: every stage and the headline models, with no corpus download.
rows: [vote, insertgnn]
stand_ins: {rocstories: sample_stories, arxiv: sample_paragraphs, toefl: sample_questions}
training: {batch_size: 16, patience: 5}
