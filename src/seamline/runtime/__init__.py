"""What both products stand on: files, caches, hashes, devices and the network."""
