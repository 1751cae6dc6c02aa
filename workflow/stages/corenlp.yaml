# Pruned Graph and SE-Graph with Stanford's own resolver, on the `laptop` stories. It needs Java.
# Each runs on shuffled sentences, and on their true order, which is a leak.
preset: laptop
as_published: true
rows:
  [pg_pronouns_left, pruned_graph, pg_corenlp, pg_corenlp_gold,
   se_graph, se_graph_coreference, se_graph_corenlp, se_graph_corenlp_gold]
threads: 1
shards: 2
features: {encoder_reads: resolved}  # the paper replaces the pronouns before anything reads the text
experiments:
  pruned_graph: {label: "PG, the sieve"}
  se_graph_coreference: {label: "SE-Graph, the sieve"}
  pg_corenlp:
    <<: &pg {model: pruned_graph, train: rocstories, tables: Rows of the audit}
    label: PG, CoreNLP in the shuffled order
    features: {coreference: corenlp}
  pg_corenlp_gold: {<<: *pg, label: "PG, CoreNLP in the true order", features: {coreference: corenlp_gold}}
  se_graph_corenlp:
    <<: &se {model: se_graph, train: rocstories, tables: Rows of the audit}
    label: SE-Graph, CoreNLP in the shuffled order
    features: {coreference: corenlp}
  se_graph_corenlp_gold: {<<: *se, label: "SE-Graph, CoreNLP in the true order", features: {coreference: corenlp_gold}}
audit:
  pg_corenlp: {label: "PG: CoreNLP in the shuffled order vs pronouns left alone", row: pg_corenlp, against: pg_pronouns_left}
  pg_corenlp_sieve: {label: "PG: CoreNLP in the shuffled order vs the sieve", row: pg_corenlp, against: pruned_graph}
  pg_corenlp_gold: {label: "PG: CoreNLP in the true order vs pronouns left alone", row: pg_corenlp_gold, against: pg_pronouns_left}
  pg_corenlp_leak: {label: "PG: CoreNLP in the true vs the shuffled order", row: pg_corenlp_gold, against: pg_corenlp}
  se_corenlp: {label: "SE-Graph: CoreNLP in the shuffled order vs pronouns left alone", row: se_graph_corenlp, against: se_graph}
  se_corenlp_sieve: {label: "SE-Graph: CoreNLP in the shuffled order vs the sieve", row: se_graph_corenlp, against: se_graph_coreference}
  se_corenlp_gold: {label: "SE-Graph: CoreNLP in the true order vs pronouns left alone", row: se_graph_corenlp_gold, against: se_graph}
  se_corenlp_leak: {label: "SE-Graph: CoreNLP in the true vs the shuffled order", row: se_graph_corenlp_gold, against: se_graph_corenlp}
