"""The gateway's event as the library's request."""

import base64

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl._service.requests import Request


def request_in(event: Event) -> Request:
    """With `rawQueryString`, because the gateway joins repeated parameters with commas."""
    body = event.body or ""
    data = base64.b64decode(body) if event.is_base64_encoded else body.encode("utf-8", "surrogatepass")
    return Request(event.get("rawQueryString") or "", event.headers, data)
