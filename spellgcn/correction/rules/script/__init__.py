"""Simplified and traditional forms."""
