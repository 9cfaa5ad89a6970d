"""The two networks, Whisper and wav2vec2: fetched, converted once without torch, and run."""
