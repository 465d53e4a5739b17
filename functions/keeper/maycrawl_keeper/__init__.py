"""The keeper closes and reopens the API, and watches sites. Only it may change the stage."""
