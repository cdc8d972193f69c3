"""The numbers of headings, lists, figures and tables."""
