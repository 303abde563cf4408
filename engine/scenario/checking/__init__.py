"""What makes a scenario faulty, beyond the types of the keys that every game has."""
