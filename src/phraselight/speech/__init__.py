"""From sound to timed words: listening with Whisper, and forced alignment."""
