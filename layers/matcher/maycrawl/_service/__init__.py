"""What is offered to remote callers, whatever carries their requests."""
