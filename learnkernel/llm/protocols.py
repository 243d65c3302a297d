"""One streamed request in each protocol, through its maker's SDK.

Each yields the text as it comes, and an empty string for any other sign of work.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from learnkernel.llm.endpoint import Endpoint
from learnkernel.llm.errors import ModelError

_NO_KEY = "none"  # Both SDKs insist on one, and would otherwise look for their own.
_MOST_TOKENS = 16_000  # Only Anthropic's protocol requires a limit.
_NEEDED_HEADERS = {
    *("host", "user-agent", "accept", "accept-encoding", "content-type", "content-length"),
    "anthropic-version",
}


@dataclass(frozen=True)
class Request:
    system: str
    turns: list[dict[str, str]]
    schema: dict[str, Any] | None


def _declined() -> ModelError:
    return ModelError("The model declined to answer. Word it differently, or try another model.")


def _confine_headers(endpoint: Endpoint, http: Any, key_header: dict[str, str]) -> None:
    """Both SDKs add headers from the environment, credentials included, whatever the address.

    No option turns that off, so a server that they were not set for gets only what it needs.
    """

    def confine(request: Any) -> None:
        for name in set(request.headers) - _NEEDED_HEADERS:
            del request.headers[name]
        request.headers.update(key_header)

    if not endpoint.is_the_sdks_own:
        http.event_hooks["request"].append(confine)


def _openai(endpoint: Endpoint, request: Request, http: Any) -> Iterator[str]:
    import openai

    key = endpoint.key or _NO_KEY
    _confine_headers(endpoint, http, {"Authorization": f"Bearer {key}"})
    client = openai.OpenAI(
        api_key=key,
        base_url=endpoint.base_url,
        max_retries=0,
        timeout=http.timeout,
        http_client=http,
    )
    options: dict[str, Any] = {"messages": [{"role": "system", "content": request.system}]}
    options["messages"] += request.turns
    if request.schema:
        shape = {"name": "reply", "strict": True, "schema": request.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    with client.chat.completions.create(model=endpoint.name, stream=True, **options) as chunks:
        for chunk in chunks:
            for choice in chunk.choices or ():
                refusal = getattr(choice.delta, "refusal", None)
                if refusal or choice.finish_reason == "content_filter":
                    raise _declined()
                yield getattr(choice.delta, "content", None) or ""


def _anthropic(endpoint: Endpoint, request: Request, http: Any) -> Iterator[str]:
    import anthropic

    key = endpoint.key or _NO_KEY
    _confine_headers(endpoint, http, {"X-Api-Key": key})
    client = anthropic.Anthropic(
        api_key=key,
        base_url=endpoint.base_url,
        max_retries=0,
        timeout=http.timeout,
        http_client=http,
        open_telemetry=False,
    )
    options: dict[str, Any] = {"system": request.system, "messages": request.turns}
    if request.schema:
        options["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    with client.messages.create(
        model=endpoint.name, max_tokens=_MOST_TOKENS, stream=True, **options
    ) as events:
        for event in events:
            delta = getattr(event, "delta", None)
            if getattr(delta, "stop_reason", None) == "refusal":
                raise _declined()
            yield getattr(delta, "text", None) or ""


STREAMS: dict[str, Callable[[Endpoint, Request, Any], Iterator[str]]] = {
    "openai": _openai,
    "anthropic": _anthropic,
}
