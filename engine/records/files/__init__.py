"""From the file, folder or zip that a user gives, to the reader of its format."""
