"""The functions behind `import turnwright`. Each wraps an operation, as its command does."""
