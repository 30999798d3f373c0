"""The product. It knows nothing of HTTP or Lambda."""
