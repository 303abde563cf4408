"""What the product does, one module for each job. The command line, the service and the
public API all call these."""

# Here, where the command line can read it without the slow imports.
USUAL_STORE = "turnwright-data"
