// The official TypeScript client against labgate: node mcp-client.mjs SCENE NODE_MODULES COMMAND...
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [scene, modules, command, ...args] = process.argv.slice(2);
const load = createRequire(`${modules}/`);
const { Client } = load("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = load("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "interop", version: "1" });
const transport = new StdioClientTransport({ command, args, env: process.env });
client.onerror = (error) => {
  console.error("something but protocol on standard output:", error);
  process.exit(1);
};
await client.connect(transport, { timeout: 200_000 });

const result = (name, given = {}) => client.callTool({ name, arguments: given });
const call = async (name, given) => JSON.parse((await result(name, given)).content[0].text);
const act = (...actions) => call("act", { reason: scene, actions });

async function stir() {
  await act({ do: "set_stir", rpm: 300 });
  while (!((await call("read")).state.stir_rpm > 250)) await call("wait", { seconds: 1 });
}

if (scene === "target") {
  assert.equal((await client.listTools()).tools.length, 6, "a fixed target leaves only the tools by hand");
  const { target } = await call("describe");
  await stir();
  const refused = await result("act", { reason: "boil", actions: [{ do: "set_temperature", c: 90 }] });
  assert.equal(refused.isError, true);
  const [veto] = refused.structuredContent.last;
  assert.deepEqual([veto.result, veto.rule], ["vetoed", "envelope"]);
  assert.equal((await call("check", { action: veto.largest })).result, "permitted");
  let seen = await act({ do: "set_temperature", c: target.temperature_c + 0.8 });
  while (seen.run === "running") {
    if (seen.state.ph < target.ph - 0.03) await act({ do: "dose", reagent: "base", ml: 0.5 });
    seen = await call("wait", { seconds: 60 });
  }
  console.log(JSON.stringify(seen));
  await client.close();
} else {
  await stir();
  await act({ do: "set_temperature", c: 45 });
  for (let tries = 0; !((await call("wait", { seconds: 1 })).thermostat.bath_c > 25.2); tries++) {
    assert.ok(tries < 30, "the bath warms");
  }
  const waiting = call("wait", { seconds: 40 });
  if (scene === "stop") {
    const stopped = await call("stop");
    assert.deepEqual([(await waiting).run, stopped.unconfirmed], ["ended", []]);
    await client.close();
  } else {
    await client.ping(); // The wait has arrived.
    process.kill(process.pid, "SIGKILL");
  }
}
