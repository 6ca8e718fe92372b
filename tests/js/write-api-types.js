/** Writes the API's shapes and socket messages as types, which the browser's code imports as "#api". */

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PRINT = `
import json
from config.api import api
from config.socket_docs import message_schemas
schemas = message_schemas("#/components/schemas/") | api.get_openapi_schema()["components"]["schemas"]
print(json.dumps({"components": {"schemas": schemas}}))`;

const printed = execFileSync(
  ".venv/bin/python",
  ["manage.py", "shell", "--no-imports", "--command", PRINT],
  { env: { ...process.env, DJANGO_SETTINGS_MODULE: "tests.settings" }, encoding: "utf8" },
);
// Pydantic gives every field a title, and each would become a type of its own.
const { components } = JSON.parse(printed, (key, value) =>
  key === "title" && typeof value === "string" ? undefined : value,
);
const anyOf = Object.keys(components.schemas).map((name) => {
  components.schemas[name].title = name;
  return { $ref: `#/components/schemas/${name}` };
});

mkdirSync("build", { recursive: true });
const options = { additionalProperties: false, format: false };
writeFileSync("build/api.d.ts", await compile({ anyOf, components }, "AnyShape", options));
