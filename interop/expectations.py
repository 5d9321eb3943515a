"""The calls that each client makes through the gateway, and what must come back."""

import base64
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass
class Call:
    server: str
    tool: str
    arguments: Json
    holds: Callable[[Json], bool]
    fails: bool = False

    @property
    def name(self) -> str:
        return f"mcp__{self.server}__{self.tool}"

    def is_met_by(self, result: Json) -> bool:
        return result.get("isError", False) == self.fails and self.holds(result)


def says(words: str) -> Callable[[Json], bool]:
    return lambda result: any(words in block.get("text", "") for block in result["content"])


def has_png(result: Json) -> bool:
    images = (block["data"] for block in result["content"] if block["type"] == "image")
    return any(base64.b64decode(image).startswith(b"\x89PNG") for image in images)


def of_everything(server: str) -> Iterator[Call]:
    word = secrets.token_hex(6)
    yield Call(server, "echo", {"message": f"{word} é 世界"}, says(f"Echo: {word} é 世界"))
    yield Call(server, "get_sum", {"a": 19, "b": 23}, says("is 42"))
    yield Call(server, "get_sum", {"a": "x"}, says("validation"), fails=True)
    yield Call(server, "get_tiny_image", {}, has_png)
    yield Call(
        server,
        "get_structured_content",
        {"location": "Chicago"},
        lambda result: (
            set(result["structuredContent"]) == {"temperature", "conditions", "humidity"}
        ),
    )
    yield Call(
        server,
        "trigger_long_running_operation",
        {"duration": 0.3, "steps": 3},
        lambda result: bool(result["progress"] == [[1, 3], [2, 3], [3, 3]]),
    )
    yield Call(server, "trigger_sampling_request", {"prompt": word}, says(word[::-1]))
    yield Call(server, "trigger_elicitation_request", {}, says("cancelled"))
    yield Call(
        server, "read_resource", {"uri": "demo://resource/dynamic/text/7"}, says("Resource 7")
    )
    prompt = {"name": "args-prompt", "arguments": {"city": word}}
    yield Call(server, "get_prompt", prompt, says(word))


def of_filesystem(server: str, folder: Path) -> Iterator[Call]:
    word, file = secrets.token_hex(6), folder / secrets.token_hex(6)
    written = {"path": str(file), "content": word}
    yield Call(server, "write_file", written, lambda _: file.read_text() == word)
    yield Call(server, "read_text_file", {"path": str(file)}, says(word))
    yield Call(server, "list_directory", {"path": str(folder)}, says(file.name))
    yield Call(server, "read_text_file", {"path": f"{file}.absent"}, says("ENOENT"), fails=True)


def of_python_server(server: str) -> Iterator[Call]:
    word = secrets.token_hex(6)
    yield Call(
        server,
        "revision",
        {},
        lambda result: says("2026-07-28")(result) and result["progress"] == [[1, 2], [2, 2]],
    )
    yield Call(server, "ask", {"prompt": word}, says(word[::-1]))
