"""One conversation with one server, through the MCP SDK."""

import json
import logging
import os
import shutil
import sysconfig
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from learnkernel.research.inquiry import ServerError, one_line
from learnkernel.research.servers import Server

_LONGEST_REPLY = 1_000_000
_MOST_TOOL_PAGES = 10
_NETWORK_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")

# Without a handler, the SDK's tracebacks would land in the learner's cell.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


@dataclass
class Session:
    name: str
    identity: str
    client: Client

    async def call(self, tool: str, **arguments: object) -> str:
        result = await self.client.call_tool(tool, arguments)
        # A block is text, or embeds a resource that may be.
        texts = (getattr(getattr(part, "resource", part), "text", "") for part in result.content)
        text = "\n\n".join(filter(None, texts))
        if result.is_error:
            raise ServerError(f"it answered “{one_line(text)}”")
        if not text and result.structured_content:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        return text[:_LONGEST_REPLY]

    async def schemas(self) -> dict[str, dict[str, Any]]:
        schemas, cursor = {}, None
        for _ in range(_MOST_TOOL_PAGES):
            page = await self.client.list_tools(cursor=cursor)
            for tool in page.tools:
                hints = tool.annotations
                if not hints or not (hints.destructive_hint or hints.read_only_hint is False):
                    schemas[tool.name] = tool.input_schema
            if not (cursor := page.next_cursor):
                break
        return schemas


@asynccontextmanager
async def connected(server: Server) -> AsyncIterator[Session]:
    """The client offers no sampling, roots or elicitation, so a server can ask for nothing."""
    keys = {name: os.environ[name] for name in server.keys if os.environ.get(name)}
    async with AsyncExitStack() as stack:
        if server.url:
            key = next(iter(keys.values()), "").strip()
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            http = await stack.enter_async_context(
                httpx2.AsyncClient(headers=headers, timeout=None)
            )
            transport = streamable_http_client(server.url, http_client=http)
        else:
            network = {k: v for k, v in os.environ.items() if k.upper() in _NETWORK_VARIABLES}
            parameters = StdioServerParameters(
                command=_program(server),
                args=list(server.words[1:]),
                env=network | keys,
                cwd=Path.home(),  # Not a workspace, whose files could stand in for its own.
            )
            # A kernel's stderr is no file, and a server's log is not for the learner.
            log = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
            transport = stdio_client(parameters, log)
        client = await stack.enter_async_context(Client(transport))
        yield Session(server.name, server.identity, client)


def _program(server: Server) -> str:
    name = server.words[0]
    found = shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))
    if not found:
        remedy = f"Install it with: {server.preset.install}"
        is_preset = name == server.preset.address
        raise ServerError(f"{name} is not installed{f'. {remedy}' if is_preset else ''}")
    return str(Path(found).absolute())
