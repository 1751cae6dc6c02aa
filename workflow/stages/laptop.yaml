# The two papers' rows under the `laptop` preset. docs/results/laptop.md has the command and the tables.
# Seamline's own rows are in shipped.yaml, and the chat rows by letter in fair_insertion.yaml.
preset: laptop
as_published: true
rows:
  [attordernet, se_graph_full, se_graph, se_graph_coreference, pg_1, pg_3, pg_bilstm, pruned_graph,
   lstm_ptrnet, set2seq, han, slm, ranktxnet, enhanced_pointer, b_tsort, paper_vote, vote,
   pg_pronouns_left, pg_nearest_shuffled, pg_nearest_gold, pg_literal, pg_unpruned, pg_no_entities, pg_mean_pooling,
   b_tsort_shuffled, b_tsort_gold, b_tsort_exact, attordernet_nips, se_graph_nips, pruned_graph_nips,
   always_b, positions, pav, ssv, msv, pav_segments, ssv_segments, msv_segments, next_sentence,
   bert_p, bert_a, distilbert_p, distilbert_a, roberta_p, roberta_a, topological, se_grn,
   chat_local_1, chat_local_2, chat_local_3, insertgnn_global, insertgnn_local, insertgnn, insertgnn_tuned, insertion_vote]
threads: 1
shards: 1
