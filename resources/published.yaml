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
pav:
  source: Wu and Li, Table 1
  figures:
    toefl: {accuracy: 0.4166}
ssv:
  source: Wu and Li, Table 1
  figures:
    toefl: {accuracy: 0.3462}
msv:
  source: Wu and Li, Table 1
  figures:
    toefl: {accuracy: 0.3718}
bert_p:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.4286}
    toefl_share_50: {accuracy: 0.3846}
    arxiv: {accuracy: 0.3474}
    toefl: {accuracy: 0.3397}
bert_a:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.4286}
    toefl_share_50: {accuracy: 0.3205}
    arxiv: {accuracy: 0.3263}
    toefl: {accuracy: 0.3013}
distilbert_p:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.5714}
    toefl_share_50: {accuracy: 0.3589}
    arxiv: {accuracy: 0.3522}
    toefl: {accuracy: 0.3397}
distilbert_a:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.5714}
    toefl_share_50: {accuracy: 0.2949}
    arxiv: {accuracy: 0.3133}
    toefl: {accuracy: 0.3076}
roberta_p:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.4286}
    toefl_share_50: {accuracy: 0.3589}
    arxiv: {accuracy: 0.3356}
    toefl: {accuracy: 0.3269}
roberta_a:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.4286}
    toefl_share_50: {accuracy: 0.2861}
    arxiv: {accuracy: 0.3255}
    toefl: {accuracy: 0.3141}
topological:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.5714}
    toefl_share_50: {accuracy: 0.3462}
    arxiv: {accuracy: 0.4362}
    toefl: {accuracy: 0.2885}
se_grn:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.5714}
    toefl_share_50: {accuracy: 0.4615}
    arxiv: {accuracy: 0.4496}
    toefl: {accuracy: 0.3653}
insertgnn:
  source: Wu and Li, Tables 2 and 3; their arXiv sample was never released
  figures:
    toefl_share_5: {accuracy: 0.7143}
    toefl_share_50: {accuracy: 0.5512}
    arxiv: {accuracy: 0.4631}
    toefl: {accuracy: 0.3910}
chat_local_1: &first_prompt
  source: Wu and Li, appendix C.1, for ChatGPT-3.5 on questions that they do not name
  figures:
    toefl: {accuracy: 0.5382}
chat_local_2: &second_prompt
  source: Wu and Li, Tables 2 and 3, for ChatGPT-3.5
  figures:
    toefl_share_5: {accuracy: 0.6152}
    toefl_share_50: {accuracy: 0.5384}
    toefl: {accuracy: 0.6076}
chat_letters_1: *first_prompt
chat_letters_2: *second_prompt
chat_local_3:
  source: Wu and Li, appendix C.1, for ChatGPT-3.5 on questions that they do not name
  figures:
    toefl: {accuracy: 0.3076}
chat_endpoint_1:
  source: Wu and Li, appendix C.1, for ChatGPT-3.5 on questions that they do not name
  figures:
    toefl: {accuracy: 0.5382}
chat_endpoint_2:
  source: Wu and Li, Tables 2 and 3, for ChatGPT-3.5
  figures:
    toefl_share_5: {accuracy: 0.6152}
    toefl_share_50: {accuracy: 0.5384}
    toefl: {accuracy: 0.6076}
chat_endpoint_3:
  source: Wu and Li, appendix C.1, for ChatGPT-3.5 on questions that they do not name
  figures:
    toefl: {accuracy: 0.3076}
insertgnn_global:
  source: Wu and Li, Table 6
  figures:
    toefl_share_50: {accuracy: 0.4487}
insertgnn_local:
  source: Wu and Li, Table 6
  figures:
    toefl_share_50: {accuracy: 0.5256}
(humans):
  source: Wu and Li
  figures:
    toefl: {accuracy: 0.7067}
    toefl_folds: {accuracy: 0.7067}
(corpora):
  source: Wu and Li, Table 5
  figures:
    toefl: {questions: 156, sentences: 7.31, words: 133.94}
    arxiv: {questions: 5965, sentences: 7.24, words: 121.36}
