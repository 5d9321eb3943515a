"""A FastMCP server on the port that is given, with its defaults."""

import sys

from fastmcp import FastMCP

server = FastMCP("adder")


def add(a: int, b: int) -> int:
    return a + b


server.tool(add)
server.run(transport="http", port=int(sys.argv[1]), show_banner=False)
