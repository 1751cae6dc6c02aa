"""The shipped networks on ONNX Runtime with 8-bit weights, for a CPU."""
