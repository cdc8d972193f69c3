"""Pinyin among the characters."""
