# Figures as the papers print them: row > corpus > metric. Shares are written as fractions.
attordernet:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7364, pmr: 0.4030}}
se_graph:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7133, pmr: 0.3687}}
pruned_graph:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.8220, pmr: 0.5373}}
vote:
  source: Golestani et al., Table 3, whose members are Pruned Graph, B-TSort and Enhancing PtrNet
  figures: {rocstories: {tau: 0.8470, pmr: 0.5488}}
insertgnn:
  source: Wu and Li, Table 3, trained on their own unreleased arXiv sample
  figures: {arxiv: {accuracy: 0.4631}, toefl: {accuracy: 0.3910}}
