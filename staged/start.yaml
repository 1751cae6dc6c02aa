# Give this after workflow/stages/train.yaml, to train on from these weights and not the shipped ones.
# One run has both cores. With precision=bfloat16, the judge then takes about two and a half hours.
threads: 2
experiments:
  judge_next: {start_from: staged/judge_next, training: {epoch_size: 14000}}
  best_next: {start_from: staged/best_next}
