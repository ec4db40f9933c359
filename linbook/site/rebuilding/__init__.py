"""What a build must do again, and what it must clear away."""
