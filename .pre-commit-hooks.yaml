- id: spellgcn
  name: spellgcn
  description: Find miswritten Chinese characters.
  entry: spellgcn check
  language: python
  files: '(?i)\.(txt|mdx?|markdown|rst|tex|html?|ipynb|po|srt|vtt|ass|docx)$'
  # One process loads the model once, and uses every core.
  require_serial: true
