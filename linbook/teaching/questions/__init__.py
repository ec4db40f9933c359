"""What a question with fresh numbers uses, beyond what an exercise does."""
