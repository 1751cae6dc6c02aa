# One stage of training on from the shipped weights: at least four core-hours and 12 GB without a GPU.
# Add precision=bfloat16 on a processor that has it. Another seed meets other paragraphs.
# docs/own-models.md has the commands.
preset: full
rows: [judge_next, best_next, fast_next]
threads: 1
corpora:
  prose: {limit: {train: 48000}}
  prose_questions: {limit: {train: 48000}}
  prose_passages: {limit: {train: 48000}}
  rocstories: {limit: {train: 20000, validation: 500}}
  arxiv: {sample: 5965}
  story_questions: {limit: {train: 4000}}
experiments:
  judge_next:
    start_from: judge
    train: [prose_questions, prose_passages, story_questions, arxiv]
    uses: fast
    training:
      epoch_size: 2920
      batch_size: 4
      learning_rate: 0.00015
      encoder_learning_rate: 0.00022
      frozen_layers: 0  # its `adapted_layers` decide
      eight_bits: true
      validation_limit: 2  # fit.yaml calibrates
      weights: &weights
        {wikipedia: 0.25, speeches: 0.75, medquad: 0.75, fairytales: 2, standardebooks: 2.5, blog18f: 2.5,
         rocstories: 0.5, nips: 0.9, arxiv_abstracts: 0.4, story_questions: 0.75, arxiv: 0.5}
  best_next:
    start_from: best
    train: &orderable [prose, rocstories, nips, arxiv_abstracts]
    training:
      {epochs: 1, epoch_size: 10800, batch_size: 24, learning_rate: 0.0002, encoder_learning_rate: 0.00025,
       frozen_layers: 4, encoder_dropout: false, eight_bits: true, validation_limit: 10, weights: *weights}
  fast_next:
    start_from: fast
    train: *orderable
    training:
      {epochs: 1, epoch_size: 30000, batch_size: 24, learning_rate: 0.0003, encoder_learning_rate: 0.00012,
       encoder_dropout: false, validation_limit: 10, weights: {<<: *weights, rocstories: 0.75, nips: 1, arxiv_abstracts: 0.6}}
