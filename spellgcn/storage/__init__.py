"""Model folders and pretrained encoders on disk. Nothing here needs torch, and nothing loads a pickle."""
