# Real corpora, with a sample of the stories, and small encoders: for a CPU.
corpora:
  rocstories: {limit: {train: 10000, validation: 1000, test: 2000}}
