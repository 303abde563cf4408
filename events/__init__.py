"""What can happen: immutable events, their codec, and the store that keeps them."""
