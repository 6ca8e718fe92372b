/**
 * Bundles scripts/ and styles/ into static/bundles/, which is committed so that the site runs
 * without Node. With --check it writes nothing, and fails if the committed bundles are stale.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { build } from "esbuild";

const OUT = "static/bundles";
/**
 * esbuild makes a chunk for each set of pages that share a module, which would be dozens of tiny
 * files. So an entry that needs one module of a group gets them all, and each group is one chunk.
 * A group may import only from the groups below it, and must be safe to load on any page.
 */
const GROUPS = [
  /^scripts\/(table\/(?!art|layout|celebration)|rules\/(?!cards|circling)|net\/(live-game|pause))/,
  /^scripts\/(lib|table\/(art|layout)|rules\/cards|net\/(?!live-game|pause)|events\/awaited|boards\/note)/,
];

process.chdir(dirname(fileURLToPath(import.meta.url)));

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.includes("."))
    .map((name) => join(folder, name))
    .sort();

/** @param {string} file Such as scripts/today/today.page.js, whose bundle is today/today.js. */
const entry = (file) => ({ in: file, out: file.replace(/^\w+\/|(\.page)?\.\w+$/g, "") });

const common = /** @type {const} */ ({
  absWorkingDir: process.cwd(),
  bundle: true,
  charset: "utf8",
  minify: true,
  outdir: OUT,
  // A linked node_modules must give the same bundles as a real one.
  preserveSymlinks: true,
  sourcemap: true,
  write: false,
});
const pages = /** @type {const} */ ({
  ...common,
  entryPoints: [...filesIn("scripts"), ...filesIn("styles")]
    .filter((file) => file.includes(".page."))
    .map(entry),
  chunkNames: "chunks/[name]-[hash]",
  format: "esm",
  loader: { ".svg": "dataurl" },
  metafile: true,
  splitting: true,
});

const { inputs, outputs } = (await build(pages)).metafile;
const entries = new Set(Object.values(outputs).map(({ entryPoint }) => entryPoint));

/** @param {string} file An entry. */
function groupImports(file) {
  const reached = new Set([file]);
  let text = "";
  for (const group of GROUPS) {
    for (const each of reached) {
      for (const { path, kind } of inputs[each].imports) {
        if (kind === "import-statement") reached.add(path);
      }
    }
    if (![...reached].some((each) => group.test(each))) continue;
    for (const member of Object.keys(inputs).filter((each) => group.test(each))) {
      reached.add(member);
      text += `import "./${relative(dirname(file), member)}";`;
    }
  }
  return text;
}

/** @type {import("esbuild").Plugin} */
const groups = {
  name: "groups",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const file = relative(".", path);
      return entries.has(file) ? { contents: readFileSync(file) + groupImports(file) } : null;
    }),
};

const modules = await build({ ...pages, plugins: [groups] });
const early = await build({ ...common, entryPoints: [entry("scripts/site/early.js")] });
const built = new Map(
  [...modules.outputFiles, ...early.outputFiles].map(({ path, text }) => [
    relative(".", path),
    text,
  ]),
);

// frontend/bundles.py reads this: what each script imports at once, and what it imports later.
const manifest = Object.entries(modules.metafile.outputs)
  .filter(([path]) => path.endsWith(".js"))
  .map(([path, { imports }]) => {
    const named = (/** @type {string} */ kind) =>
      imports.filter((each) => each.kind === kind).map((each) => relative("static", each.path));
    const needs = { now: named("import-statement"), later: named("dynamic-import") };
    return [relative("static", path), needs];
  });
built.set(join(OUT, "imports.json"), `${JSON.stringify(Object.fromEntries(manifest), null, 1)}\n`);
for (const [path, text] of [...built]) if (/\.(js|css)$/.test(path)) built.set(`${path}.br`, text);

/** @param {string} path Brotli's output varies with Node's version, so the text is compared. */
function stored(path) {
  if (!existsSync(path)) return undefined;
  return String(
    path.endsWith(".br") ? brotliDecompressSync(readFileSync(path)) : readFileSync(path),
  );
}

mkdirSync(OUT, { recursive: true });
const stale = [...new Set([...filesIn(OUT), ...built.keys()])].filter(
  (path) => stored(path) !== built.get(path),
);
if (stale.length && process.argv.includes("--check")) {
  console.error(`These bundles are stale. Run \`make bundles\`.\n${stale.join("\n")}`);
  process.exit(1);
}
for (const path of stale) {
  const text = built.get(path);
  mkdirSync(dirname(path), { recursive: true });
  if (text === undefined) rmSync(path);
  else writeFileSync(path, path.endsWith(".br") ? brotliCompressSync(text) : text);
}
