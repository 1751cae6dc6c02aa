"""Tables, JSON and the field's text formats: corpora, batches and predictions."""
