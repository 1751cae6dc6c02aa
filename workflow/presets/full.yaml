# All of each corpus at hand, with the small encoders: slow but possible on a CPU.
corpora:
  arxiv: {sample: null}
