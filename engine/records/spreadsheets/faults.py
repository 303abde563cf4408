"""What is wrong with a spreadsheet, and where."""


class UnreadableError(Exception):
    """Why a file, a row or a cell cannot be read. The reader adds the file's name."""

    def __init__(self, cause: str, line: int | None = None, column: str | None = None) -> None:
        place = (f", line {line}" if line else "") + (f", column '{column}'" if column else "")
        super().__init__(f"{place}: {cause}")
        self.cause = cause
