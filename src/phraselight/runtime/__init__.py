"""What runs models: ONNX sessions, hub loading, devices, batches, Ray and the cache."""

import os

# The hub's client reads this as it is imported. Left on, each request tells it about this machine.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# transformers would ask the hub to convert a .bin checkpoint, and download that too.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
# For some layers and devices, it would fetch compiled kernels from the hub, and run them.
os.environ.setdefault("USE_HUB_KERNELS", "NO")
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
