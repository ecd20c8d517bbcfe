"""What scores a layer. Each module in torch has its twin in NumPy, which tags."""
