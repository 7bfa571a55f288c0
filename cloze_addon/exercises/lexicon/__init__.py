"""What makes two words alike, in meaning or in spelling."""
