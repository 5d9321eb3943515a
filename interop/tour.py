"""The steps that use every feature of the everything server."""

from collections.abc import Callable

from expectations import Json

DOCUMENT = "demo://resource/static/document/architecture.md"
ANSWERS = {
    "roots/list": {"roots": [{"uri": "file:///project", "name": "Project"}]},
    "elicitation/create": {"action": "accept", "content": {"name": "Ada", "integer": 7}},
    "sampling/createMessage": {
        "role": "assistant",
        "model": "fixed",
        "content": {"type": "text", "text": "Forty-two."},
    },
}


def steps(
    public: Callable[[str], str], has_tasks: bool, is_modern: bool = False
) -> dict[str, Json]:
    """By their labels. `public` gives the name by which the client knows a tool or a prompt."""

    def ask(method: str, **params: object) -> Json:
        return {"method": method, "params": params}

    def call(tool: str, /, **arguments: object) -> Json:
        return ask("tools/call", name=public(tool), arguments=arguments)

    def prompt(name: str, /, **arguments: str) -> Json:
        return ask("prompts/get", name=public(name), arguments=arguments)

    def complete(ref: Json, name: str, value: str, **more: object) -> Json:
        return ask("completion/complete", ref=ref, argument={"name": name, "value": value}, **more)

    team = {"type": "ref/prompt", "name": public("completable-prompt")}
    template = {"type": "ref/resource", "uri": "demo://resource/dynamic/text/{resourceId}"}
    page = {"url": "https://example.org/consent", "elicitationId": "consent-1"}
    research = call("simulate-research-query", topic="moss", ambiguous=True)
    every = {
        "ping": ask("ping"),
        "log level": ask("logging/setLevel", level="debug"),
        "roots": call("get-roots-list"),
        "tools": ask("tools/list"),
        "prompts": ask("prompts/list"),
        "resources": ask("resources/list"),
        "templates": ask("resources/templates/list"),
        "text": call("echo", message='é 世界 \u2028 "\\'),
        "bad arguments": call("get-sum", a="x"),
        "unknown tool": call("absent"),
        "image": call("get-tiny-image"),
        "annotations": call("get-annotated-message", messageType="error", includeImage=True),
        "structure": call("get-structured-content", location="Chicago"),
        "links": call("get-resource-links", count=4),
        "embedded resource": call("get-resource-reference", resourceType="Text", resourceId=3),
        "progress": call("trigger-long-running-operation", duration=0.6, steps=3),
        "sampling": call("trigger-sampling-request", prompt="Why?", maxTokens=99_999),
        "form": call("trigger-elicitation-request"),
        "page": call("trigger-url-elicitation", **page),
        "page first": call("trigger-url-elicitation", **page, errorPath=True),
        "new resource": call("gzip-file-as-resource", name="a.gz", data="data:,moss")
        | {"until": "notifications/resources/list_changed"},
        "its contents": ask("resources/read", uri="demo://resource/session/a.gz"),
        "listed resource": ask("resources/read", uri=DOCUMENT),
        "by template": ask("resources/read", uri="demo://resource/dynamic/text/7"),
        "unknown resource": ask("resources/read", uri="demo://absent"),
        "prompt": prompt("args-prompt", city="Oslo"),
        "prompt with resource": prompt("resource-prompt", resourceType="Text", resourceId="2"),
        "prompt without argument": prompt("args-prompt"),
        "unknown prompt": prompt("absent"),
        "completion": complete(team, "name", "", context={"arguments": {"department": "Sales"}}),
        "template completion": complete(template, "resourceId", "4"),
        "task": ask("tools/call", **research["params"], task={"ttl": 60_000})
        | {"until": "notifications/tasks/status"},
        "task's result": ask("tasks/result"),
        "task's state": ask("tasks/get"),
        "tasks": ask("tasks/list"),
        "cancelling an ended task": ask("tasks/cancel"),
        "subscription": ask("resources/subscribe", uri=DOCUMENT),
        "update": call("toggle-subscriber-updates") | {"until": "notifications/resources/updated"},
        "no more updates": call("toggle-subscriber-updates"),
        "log message": ask("resources/unsubscribe", uri=DOCUMENT)
        | {"until": "notifications/message"},
    }
    if is_modern:
        del every["ping"], every["log level"], every["log message"], every["new resource"]["until"]
    keeps_tasks = has_tasks and not is_modern
    return {label: step for label, step in every.items() if keeps_tasks or "task" not in label}
