"""Routes, requests, replies and the OpenAPI document."""
