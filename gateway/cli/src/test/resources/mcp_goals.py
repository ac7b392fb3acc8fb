"""The official Python client against labgate: mcp_goals.py SCENE COMMAND..."""

import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def play(scene, session):
    async def call(tool, **arguments):
        return json.loads((await session.call_tool(tool, arguments)).content[0].text)

    names = [tool.name for tool in (await session.list_tools()).tools]
    assert not [name for name in names if "approve" in name or "reset" in name]
    if scene == "leave":
        too_hot = await call("hold", targets={"temperature": 95}, **{"for": "1 h"})
        assert "envelope" in too_hot["error"], too_hot
        waiting = await call("act", reason="try", actions=[{"do": "set_stir", "rpm": 300}])
        assert waiting["last"][0]["result"] == "waiting", waiting
        return await call("hold", targets={"temperature": 30, "ph": 7.2}, **{"for": "5 min"})

    assert "titration" in (await call("list_recipes"))["recipes"]
    unfit = await call("check_recipe", recipe_text="format: 1\nname: x\nsteps:\n  - boil: 1\n")
    assert "boil" in unfit["error"], unfit
    rehearsed = await call("rehearse_recipe", recipe="titration")
    assert rehearsed["outcome"] in ("succeeded", "running"), rehearsed
    entry = (await call("start_recipe", recipe="titration", sample="S1"))["entry"]
    while (await call("wait", seconds=600))["queue"]["status"] == "running":
        pass
    [ended] = (await call("queue"))["ended"]
    assert (ended["id"], ended["outcome"]) == (entry["id"], "succeeded"), ended
    assert [row["run_id"] for row in (await call("table", sample="S1"))["rows"]] == [
        ended["run_id"]
    ]
    assert "error" not in await call("diagnose", run=ended["run_id"])
    return await call("results")


async def main(scene, command, *args):
    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with (
        stdio_client(server) as (read, write),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        print(json.dumps(await play(scene, session)))


asyncio.run(main(*sys.argv[1:]))
