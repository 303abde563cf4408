"""What the product does, one module for each job. The command line, the service and the
public API all call these."""
