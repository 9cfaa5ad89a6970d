"""What runs models: ONNX sessions, hub loading, devices, batches, Ray and the cache."""
