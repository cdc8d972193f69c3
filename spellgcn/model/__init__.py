"""SpellGCN in torch."""
