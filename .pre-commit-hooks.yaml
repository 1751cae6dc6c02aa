- id: seamline-check
  name: Find sentences that are out of place
  entry: seamline check --strict --allow-empty
  language: python
  files: \.(md|mdx|markdown|mdown|[Rr]md|qmd|tex|docx)$
  require_serial: true  # each process would load the models again
