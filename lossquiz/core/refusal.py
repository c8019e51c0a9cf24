class Refusal(Exception):
    """A service function declined a request and changed nothing. The message is for the person who asked."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status
