"""What is written for people: rule sheets and pictures."""
