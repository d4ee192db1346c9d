"""What the admin page does to the card. It blocks, and knows nothing of HTTP."""
