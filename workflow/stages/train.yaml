# One stage of training on from the shipped weights. Add precision=bfloat16 on a processor that has it:
# the judge and `best` then take two or three core-hours and up to 13 GB each. Another seed meets other
# paragraphs. docs/own-models.md has the commands.
preset: full
rows: [judge_next, best_next, fast_next]
threads: 1
shards: 1
corpora:
  story_questions: {limit: {train: 20000}}
experiments:
  judge_next:
    start_from: judge
    train: [prose_questions, prose_passages, story_questions, arxiv]
    uses: best
    training:
      epoch_size: 7600
      batch_size: 8
      learning_rate: 0.00015
      encoder_learning_rate: 0.00025
      frozen_layers: 0  # its `adapted_layers` decide
      eight_bits: true
      validation_limit: 2  # fit.yaml calibrates
      weights:
        {wikipedia: 0.3, speeches: 0.75, medquad: 0.75, fairytales: 1.5, standardebooks: 2, blog18f: 2.5,
         story_questions: 0.2, arxiv: 0.15}
  best_next:
    start_from: best
    train: &orderable [prose, rocstories, nips, arxiv_abstracts]
    training:
      {epochs: 1, epoch_size: 54000, batch_size: 32, learning_rate: 0.0002, encoder_learning_rate: 0.00025,
       frozen_layers: 4, encoder_dropout: false, eight_bits: true, validation_limit: 10,
       weights: &weights {wikipedia: 0.4, speeches: 0.75, medquad: 0.75, fairytales: 1.5, standardebooks: 1.5, blog18f: 2,
                          rocstories: 0.4, nips: 1.5, arxiv_abstracts: 0.25}}
  fast_next:
    start_from: fast
    train: *orderable
    training:
      {epochs: 1, epoch_size: 30000, batch_size: 24, learning_rate: 0.0003, encoder_learning_rate: 0.00012,
       encoder_dropout: false, validation_limit: 10,
       weights: {<<: *weights, rocstories: 0.95, nips: 3, arxiv_abstracts: 0.7}}
