"""The HTTP server. All but `limits` needs the serve extra."""
