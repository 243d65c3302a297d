"""Gets one reply's text, within bounds on time, length and retries."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.utils import parsedate_to_datetime
from importlib import import_module
from typing import Any

import httpx2

from learnkernel.base import settings
from learnkernel.llm import protocols
from learnkernel.llm.endpoint import Endpoint, without_keys
from learnkernel.llm.errors import ModelError
from learnkernel.llm.protocols import Request

PAUSES = (0.5, 2.0)  # Before the second and the third try.
LONGEST_PAUSE = 20
CONNECT_SECONDS = 10
TIMEOUTS_IN_ALL = 10  # A reply that keeps coming gets this many times `model.timeout`.

_TRANSIENT = {408, 429, 500, 502, 503, 504, 529}
_MALFORMED = {400, 422}
_LONGEST_EXPLANATION = 160
_CHECK = "Check the model settings with: learnkernel config"


class _Watch:
    """A server can keep a dead stream open with pings, which no socket time-out notices."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._started = self._heard = time.monotonic()

    def heard(self) -> None:
        self._heard = time.monotonic()

    def check(self) -> None:
        now = time.monotonic()
        if max(now - self._heard, (now - self._started) / TIMEOUTS_IN_ALL) > self._seconds:
            raise httpx2.ReadTimeout("stalled")

    def follow(self, response: httpx2.Response) -> None:
        response.stream = _Watched(response.stream, self)


class _Watched(httpx2.SyncByteStream):
    def __init__(self, stream: Any, watch: _Watch) -> None:
        self._stream, self._watch = stream, watch

    def __iter__(self) -> Iterator[bytes]:
        for data in self._stream:
            self._watch.check()
            yield data

    def close(self) -> None:
        self._stream.close()


def reply_to(endpoint: Endpoint, request: Request, hear: Callable[[str], None]) -> str:
    """`hear` gets the text so far. Whatever it raises, like an interrupt, hangs up."""
    sdk, pauses = import_module(endpoint.provider), list(PAUSES)
    while True:
        try:
            return _once(endpoint, request, hear)
        except sdk.APIStatusError as error:
            status, asked = error.status_code, _retry_after(error.response)
            if status in _MALFORMED and request.schema:
                request = replace(request, schema=None)  # Not every server takes one.
            elif status in _TRANSIENT and pauses and asked <= LONGEST_PAUSE:
                time.sleep(max(pauses.pop(0), asked))
            else:
                raise ModelError(_for_status(endpoint, status, _said(error.body), asked)) from None
        except (sdk.APIError, httpx2.HTTPError) as error:
            raise ModelError(_for_breakdown(endpoint, sdk, error)) from None
        except (ValueError, AttributeError, TypeError):  # The SDKs trust what a stream holds.
            raise _not_a_model(endpoint) from None


def _once(endpoint: Endpoint, request: Request, hear: Callable[[str], None]) -> str:
    seconds = settings.MODEL_TIMEOUT.get()
    watch, text, has_spoken = _Watch(seconds), "", False
    # Neither a proxy nor a redirect may carry text meant for this machine anywhere else.
    with httpx2.Client(
        timeout=httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)),
        trust_env=not endpoint.is_local,
        follow_redirects=False,
        event_hooks={"response": [watch.follow]},
    ) as http:
        for piece in protocols.STREAMS[endpoint.provider](endpoint, request, http):
            watch.heard()
            text, has_spoken = text + piece, True
            hear(text)
    if not has_spoken:
        raise _not_a_model(endpoint)
    return text


def _retry_after(response: httpx2.Response) -> float:
    asked = response.headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked):
        return float(asked)
    try:
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return 0


def _said(body: object) -> str:
    """The server's own explanation, in brackets."""
    while isinstance(body, dict | list) and body:
        body = body[0] if isinstance(body, list) else body.get("error") or body.get("message")
    words = " ".join(without_keys(body).split()) if isinstance(body, str) else ""
    if not words or words.startswith("<"):  # A proxy's page of HTML explains nothing.
        return ""
    return f" ({words[:_LONGEST_EXPLANATION].rstrip('.')})"


def _for_status(endpoint: Endpoint, status: int, said: str, asked: float) -> str:
    host = endpoint.host
    if status in (401, 403):  # Its explanation would show part of the key.
        return f"{host} refused the key ({status}). Set {endpoint.key_variable} to a valid one."
    if status == 404 or 300 <= status < 400:
        return f"{host} has no model “{endpoint.name}” at that address{said}. {_CHECK}"
    if status == 429:
        when = f"in {asked:,.0f} seconds" if asked > LONGEST_PAUSE else "later"
        return f"{host} is limiting requests{said}. Try again {when}."
    remedy = _CHECK if 400 <= status < 500 else "Try again later."
    return f"{host} answered with error {status}{said}. {remedy}"


def _for_breakdown(endpoint: Endpoint, sdk: Any, error: Exception) -> str:
    cause = error if isinstance(error, httpx2.HTTPError) else error.__cause__
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        remedy = "Start the model's server" if endpoint.is_local else "Check the connection"
        return f"Could not reach {endpoint.base_url}. {remedy}, or correct model.base_url."
    if isinstance(cause, httpx2.TimeoutException) or isinstance(error, sdk.APITimeoutError):
        return (
            "The model stopped answering. If it is only slow, allow it more than "
            f"{settings.MODEL_TIMEOUT.get():g} seconds: learnkernel config model.timeout SECONDS"
        )
    return f"{endpoint.host} broke off its reply{_said(getattr(error, 'body', None))}. Try again."


def _not_a_model(endpoint: Endpoint) -> ModelError:
    return ModelError(
        f"{endpoint.base_url} did not answer in the {endpoint.provider} protocol. {_CHECK}"
    )
