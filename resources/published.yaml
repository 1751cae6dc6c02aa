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
se_graph_full:
  source: Golestani et al., Table 1
  figures: {rocstories: {tau: 0.7300, pmr: 0.3927}}
se_graph_coreference:
  source: Golestani et al., Table 1
  figures: {rocstories: {tau: 0.7301, pmr: 0.3981}}
pg_1:
  source: Golestani et al., Table 1
  figures: {rocstories: {tau: 0.7534, pmr: 0.4349}}
pg_3:
  source: Golestani et al., Table 1
  figures: {rocstories: {tau: 0.7379, pmr: 0.4100}}
pg_bilstm:
  source: Golestani et al., Table 1
  figures: {rocstories: {tau: 0.7852, pmr: 0.4769}}
lstm_ptrnet:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7230, pmr: 0.3647}}
set2seq:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7112, pmr: 0.3581}}
han:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7322, pmr: 0.3962}}
slm:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7547, pmr: 0.4064}}
ranktxnet:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7602, pmr: 0.3602}}
enhanced_pointer:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.7681, pmr: 0.4600}}
b_tsort:
  source: Golestani et al., Table 2
  figures: {rocstories: {tau: 0.8039, pmr: 0.4980}}
paper_vote:
  source: Golestani et al., Table 3
  figures: {rocstories: {tau: 0.8470, pmr: 0.5488}}
insertgnn:
  source: Wu and Li, Table 3, trained on their own unreleased arXiv sample
  figures: {arxiv: {accuracy: 0.4631}, toefl: {accuracy: 0.3910}}
