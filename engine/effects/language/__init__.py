"""What a rule file may say. The reference and the JSON Schema are generated from these classes."""
