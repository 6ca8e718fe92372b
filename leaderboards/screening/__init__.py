"""What makes a daily time one to trust: a sprint that proves it, and a line of its own."""
