site_name: gector-d
site_description: Grammatical error correction in Python
use_directory_urls: false

theme:
  name: material
  font: false  # the site loads nothing from outside
  features: [content.code.copy, navigation.footer, navigation.sections]

nav:
  - Home: index.md
  - Correcting text:
      - Files and folders: guides/files.md
      - Markdown and plain text: guides/markdown.md
      - The server and its page: guides/server.md
      - Python: guides/python.md
      - Large jobs: guides/large-jobs.md
  - Training and scoring:
      - Corpora: guides/data.md
      - Synthetic data: guides/synthetic-data.md
      - Training: guides/training.md
      - Tuning and combining models: guides/models.md
      - Export: guides/export.md
      - Scoring: guides/scoring.md
      - Distillation: guides/distillation.md
      - Generators: guides/generators.md
      - Chinese: guides/chinese.md
      - Coming from GECToR: guides/from-gector.md
  - Reference:
      - Tags: reference/tags.md
      - The sample corpora: reference/sample-corpora.md
  - Results:
      - The bundled model: results/bundled-model.md
      - Speed: results/speed.md
  - The project:
      - Development: development.md
      - Changelog: changelog.md

hooks: [scripts/docs_hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
