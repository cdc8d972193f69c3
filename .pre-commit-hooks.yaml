- id: spellgcn
  name: spellgcn
  description: Find miswritten Chinese characters.
  entry: spellgcn check
  language: python
  files: '(?i)\.(txt|text|mdx?|markdown|mdown|[qr]md|rst|rest|tex|ltx|typ|x?html|htm|ipynb|pot?|srt|vtt|ass|ssa|doc[xm]|dotx|ppt[xm]|ppsx|xls[xm])$'
  # One process loads the model once, and uses every core.
  require_serial: true
