# The headline rows on all of each corpus at hand, with the small encoders: slow but possible on a CPU.
rows: [vote, insertgnn, ensemble, likelihood]
corpora:
  arxiv: {sample: null}
shards: 4
build_prose: true
