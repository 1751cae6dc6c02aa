# Give this after workflow/stages/train.yaml, to train on from these weights and not the shipped ones.
experiments:
  judge_next: {start_from: staged/judge_next}
  best_next: {start_from: staged/best_next}
