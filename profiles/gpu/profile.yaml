# CUDA with mixed precision, one job a card. Alone, or after the profile of a cluster.
default-resources:
  device: cuda
  precision: bfloat16
