"""Carries out the plan on stdin with the official Python client, and prints what it saw."""

import asyncio
import json
import sys
import warnings
from contextlib import AsyncExitStack
from typing import Any

import httpx2
import mcp_types as types
from mcp import Client, MCPError, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from pydantic import BaseModel, RootModel

Json = dict[str, Any]


def plain(model: BaseModel | None) -> Any:
    return model and model.model_dump(mode="json", by_alias=True, exclude_unset=True)


class Driver:
    def __init__(self, stack: AsyncExitStack, modern: bool, answers: Json | None) -> None:
        self.stack, self.modern, self.answers = stack, modern, answers or {}
        self.questions: list[Json] = []
        self.notifications: asyncio.Queue[Json] = asyncio.Queue()
        self.progress: list[tuple[float, float | None]] = []

    async def connect(self, server: Json) -> None:
        if "url" in server:
            http = httpx2.AsyncClient(headers=server["headers"], timeout=60, trust_env=False)
            await self.stack.enter_async_context(http)
            transport = streamable_http_client(server["url"], http_client=http)
        else:
            transport = stdio_client(StdioServerParameters(**server))
        callbacks: Json = {
            "sampling_callback": self.sample,
            "list_roots_callback": self.list_roots,
            "elicitation_callback": self.elicit,
        }
        self.client = Client(
            transport,
            mode="auto" if self.modern else "legacy",
            message_handler=self.on_message,
            **(callbacks if self.answers else {}),
        )
        await self.stack.enter_async_context(self.client)

    def answer(self, method: str, params: BaseModel | None) -> Any:
        self.questions.append({"method": method, "params": plain(params)})
        return self.answers[method]

    async def sample(self, _: object, params: BaseModel) -> types.CreateMessageResult:
        return types.CreateMessageResult(**self.answer("sampling/createMessage", params))

    async def list_roots(self, _: object) -> types.ListRootsResult:
        return types.ListRootsResult(**self.answer("roots/list", None))

    async def elicit(self, _: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        answer = self.answer("elicitation/create", params)
        return types.ElicitResult(**({"action": "accept"} if params.mode == "url" else answer))

    async def on_message(self, message: object) -> None:
        if isinstance(message, BaseModel):
            self.notifications.put_nowait(plain(message))

    async def on_progress(self, progress: float, total: float | None, message: str | None) -> None:
        self.progress.append((progress, total))

    async def send(self, method: str, params: Json) -> Any:
        client = self.client
        if self.modern and method == "resources/subscribe":
            listening = client.listen(resource_subscriptions=[params["uri"]])
            await self.stack.enter_async_context(listening)
            return {}
        if method == "tools/call":
            return plain(await client.call_tool(**params, progress_callback=self.on_progress))
        if method == "prompts/get":
            return plain(await client.get_prompt(**params))
        if method == "resources/read":
            return plain(await client.read_resource(**params))
        request: Any = types.Request[Json, str](method=method, params=params)
        return (await client.session.send_request(request, RootModel[Json])).root

    async def take(self, method: str, params: Json, until: str | None = None) -> Json:
        self.progress, self.questions, self.notifications = [], [], asyncio.Queue()
        try:
            seen = {"result": await self.send(method, params)}
        except MCPError as refusal:
            seen = {"error": plain(refusal.error)}
        while until and seen.get("notification", {}).get("method") != until:
            seen["notification"] = await self.notifications.get()
        return seen | {"progress": self.progress, "questions": self.questions}


async def main(server: Json, modern: bool, answers: Json | None, steps: list[Json]) -> None:
    async with AsyncExitStack() as stack:
        driver = Driver(stack, modern, answers)
        await driver.connect(server)
        greeting = {
            "serverInfo": plain(driver.client.server_info),
            "capabilities": plain(driver.client.server_capabilities),
            "instructions": driver.client.instructions,
        }
        seen = [await driver.take(**step) for step in steps]
        version = driver.client.protocol_version
        print(json.dumps({"version": version, "greeting": greeting, "steps": seen}))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    asyncio.run(main(**json.load(sys.stdin)))
