# Both are serial: one process loads the model once, and uses every core.
- id: gector-d
  name: gector-d
  description: List the errors of grammar in Markdown and text files.
  entry: gector-d correct --force-exclude --check
  language: python
  files: (?i)\.(md|markdown|mdown|mkd|txt|text)$
  require_serial: true

- id: gector-d-fix
  name: gector-d (in place)
  description: Correct the grammar of Markdown and text files.
  entry: gector-d correct --force-exclude --in-place
  language: python
  files: (?i)\.(md|markdown|mdown|mkd|txt|text)$
  require_serial: true
