"""Views of the terms. Each turns an equation into simpler ones, has them solved, and turns the answers back."""
