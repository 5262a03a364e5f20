# All are serial: one process loads the model once, and uses every core.
- id: gector-d
  name: gector-d
  description: List the errors of grammar in documents.
  entry: gector-d correct --force-exclude --check
  language: python
  language_version: python3.14
  files: &documents (?i)\.(txt|text|md|markdown|mdown|mkd|mdx|qmd|rmd|rmarkdown|rst|rest|tex|ltx|latex|html|htm|xhtml|ipynb)$
  stages: &stages [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true

- id: gector-d-fix
  name: gector-d (in place)
  description: Correct the grammar of documents.
  entry: gector-d correct --force-exclude --in-place
  language: python
  language_version: python3.14
  files: *documents
  stages: *stages
  require_serial: true

- id: gector-d-python
  name: gector-d (Python)
  description: List the errors of grammar in docstrings and comments.
  entry: gector-d correct --force-exclude --check --syntax python
  language: python
  language_version: python3.14
  files: \.pyi?$
  stages: *stages
  require_serial: true

- id: gector-d-commit-msg
  name: gector-d (commit message)
  description: List the errors of grammar in the commit message.
  entry: gector-d correct --check --syntax commit
  language: python
  language_version: python3.14
  stages: [commit-msg]
  require_serial: true
