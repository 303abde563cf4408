"""What a forecast is worth to the character who has to choose."""
