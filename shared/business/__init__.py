"""What is known of the owner: answers, completeness and journey state."""
