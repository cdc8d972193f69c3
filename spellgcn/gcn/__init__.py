"""The graph convolution that every model here shares. `propagation` needs no torch; `layer` and `pooling` do."""
