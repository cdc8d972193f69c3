"""Wrong characters that the network does not find alone."""
