"""Engines that run a trained network: int8 on ONNX Runtime, or torch."""
