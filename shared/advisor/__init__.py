"""The coach of a live business."""
