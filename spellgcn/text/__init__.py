"""Characters, scripts, tokens and windows: what every other part knows about text."""
