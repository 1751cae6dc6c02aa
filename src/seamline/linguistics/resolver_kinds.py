"""What the workflow must know of a `coreference` setting. Planning imports this, so it is light."""

# The costly resolvers, whose work is cached and sharded, each with the pipeline that it fetches.
PIPELINE_OF = {"stanza": "stanza_coref", "corenlp": "corenlp", "corenlp_gold": "corenlp"}

# These measure a leak: they are handed the true order, and the tables mark their rows.
LEAKING = ("nearest_gold", "corenlp_gold")
