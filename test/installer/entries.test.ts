import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editorFor } from "../../src/installer/formats/editors.ts";
import { holdsEntries, syncEntries } from "../../src/project/entries/sync.ts";

const HOOK = { matcher: "Bash", hooks: [{ type: "command", command: "node .harness/cli hook x", timeout: 10 }] };
const ENTRIES = [
  { at: ["hooks", "PreToolUse"], item: HOOK, marker: "cli hook x" },
  { at: ["permissions", "deny"], item: "Bash(git reset --hard *)" },
  { at: ["permissions", "deny"], item: "Read(a rule that is long enough to fill the rest of the line)" },
  { at: ["servers", "harness"], value: { command: "node", args: ["mcp"] } },
  { at: ["enabled"], value: true },
];

const FILES = {
  "settings.json": [
    "",
    "{}",
    "{ }\n",
    "{\n}\n",
    "// only a comment\n",
    '{"permissions":{"deny":["a"]},"hooks":{}}',
    '{"permissions":{"deny":null},"hooks":null}',
    '{ "permissions": { "deny": [] }, "servers": { "theirs": { "command": "x" } } }\n',
    '\uFEFF{\r\n\t// ours\r\n\t"permissions": {\r\n\t\t"deny": [\r\n\t\t\t"a" // why\r\n\t\t]\r\n\t} /* end */\r\n}\r\n',
    '{\n    "permissions": {\n        "deny": [\n            "a",\n        ],\n    },\n}\n',
    '{\n  "hooks": {\n    // none yet\n  },\n  "permissions": { "deny": [/* none */] }\n}\n',
    '{\n  "url": "http://x/@y", "permissions": {"deny": ["a",\n "b"]}}',
    '{\r\n  "a": 1,\n  "b": 1.50\r\n}',
  ],
  "settings.yaml": [
    "",
    "# only a comment\n",
    "---\nother: 1",
    "permissions:\n  deny: []\nhooks:\n",
    "permissions:\n    deny:\n    -   a  # why\n\n# about hooks\nhooks: {}\n",
    "\uFEFFpermissions:\r\n  deny: [a, 'b']\r\nservers:\r\n  theirs:\r\n    run: |\r\n      one\r\n      two\r\n\r\n",
    "base: &base\n  a: 1\nservers:\n  <<: *base\nhooks: ~\n",
    "permissions: {deny: [a]}\nhooks:\n  PreToolUse:\n    - matcher: Edit\n      hooks:\n        - command: x\n  # end\n",
    "permissions: # nothing yet\nlast: >\n  folded\n  text\n",
  ],
  "config.toml": [
    "",
    "# only a comment\n",
    'model = "x" # why\n\n# about servers\n[servers.theirs]\ncommand = "x"\n',
    '[permissions]\r\ndeny = ["a"]\r\nwhen = 1979-05-27T07:32:00Z\r\nratio = 1.0',
    "servers = { theirs = 1 }\n",
    'model = "x"  \n \n[permissions] \nother = """a  \nb"""\t\n',
    'model = "x"\r\n\n[permissions]\r\nother = 1\n\r\n[more]\nb = 1\r\n',
    "\uFEFF[servers]\n# mine\n",
  ],
};

describe.each(Object.entries(FILES))("in %s", (file, texts) => {
  const editor = editorFor(file);

  test.each(texts)("entries go into %j, stay put, and come out without a trace", (original) => {
    const added = syncEntries(editor, original, ENTRIES);

    expect(added.notices).toEqual([]);
    expect(holdsEntries(editor, added.text, ENTRIES)).toBe(true);
    expect(syncEntries(editor, added.text, ENTRIES, added.ownership).text).toBe(added.text);
    expect(syncEntries(editor, added.text, [], added.ownership).text).toBe(original);
  });

  test("any series of changes to our entries ends in the original text", () => {
    const series = fc.array(fc.shuffledSubarray(ENTRIES), { maxLength: 4 });

    const restores = fc.property(fc.constantFrom(...texts), series, (original, steps) => {
      let state = { text: original, ownership: {} };
      for (const wanted of [...steps, []]) {
        state = syncEntries(editor, state.text, wanted, state.ownership);
        expect(holdsEntries(editor, state.text, wanted)).toBe(true);
      }
      expect(state.text).toBe(original);
    });
    fc.assert(restores, { seed: 1, numRuns: 150 });
  });
});

test.each(["include: 'a.yml' # why\nstages: [a]\n", "include:\r\n  project: x/y\r\n  file: a.yml"])(
  "a lone value that stands for a list, as in %j, is joined and comes back",
  (original) => {
    const editor = editorFor("ci.yml");
    const added = syncEntries(editor, original, [{ at: ["include"], item: { local: "ours.yml" }, joinsLone: true }]);

    expect(editor.parse(added.text).include).toEqual([editor.parse(original).include, { local: "ours.yml" }]);
    expect(syncEntries(editor, added.text, [], added.ownership).text).toBe(original);
  },
);

describe("ownership of entries", () => {
  const editor = editorFor("settings.json");
  const edited = (text, change) => {
    const value = JSON.parse(text);
    change(value);
    return JSON.stringify(value, null, 2);
  };

  test("an entry that the user already had is never removed", () => {
    const original = '{ "permissions": { "deny": ["Bash(git reset --hard *)"] } }';
    const added = syncEntries(editor, original, ENTRIES);

    expect(JSON.parse(added.text).permissions.deny).toHaveLength(2);
    expect(syncEntries(editor, added.text, [], added.ownership).text).toBe(original);
  });

  test("an entry that the user deleted stays deleted until a reset", () => {
    const added = syncEntries(editor, "", ENTRIES);
    const text = edited(added.text, (value) => value.hooks.PreToolUse.pop());

    expect(syncEntries(editor, text, ENTRIES, added.ownership).text).toBe(text);
    expect(syncEntries(editor, text, ENTRIES, added.ownership, { reset: true }).text).toContain("cli hook x");
  });

  test("our change to a hook and the user's change to its timeout are both kept", () => {
    const added = syncEntries(editor, "", ENTRIES);
    const text = edited(added.text, (value) => Object.assign(value.hooks.PreToolUse[0].hooks[0], { timeout: 99 }));
    const next = [{ ...ENTRIES[0], item: { ...HOOK, matcher: "Bash|Read" } }];

    expect(JSON.parse(syncEntries(editor, text, next, added.ownership).text).hooks.PreToolUse).toMatchObject([
      { matcher: "Bash|Read", hooks: [{ timeout: 99 }] },
    ]);
  });

  test("a handler that the user put in our group outlives both a reset and our hook", () => {
    const added = syncEntries(editor, "", ENTRIES);
    const theirs = { type: "command", command: "./mine" };
    const text = edited(added.text, (value) => value.hooks.PreToolUse[0].hooks.push(theirs));

    expect(syncEntries(editor, text, ENTRIES, added.ownership, { reset: true }).text).toBe(text);
    expect(JSON.parse(syncEntries(editor, text, [], added.ownership).text)).toEqual({
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [theirs] }] },
    });
  });

  test("the user's own value at one of our keys stays, and we say so", () => {
    const result = syncEntries(editor, '{ "enabled": false, "permissions": "all" }', ENTRIES);

    expect(JSON.parse(result.text)).toMatchObject({ enabled: false, permissions: "all" });
    expect(result.notices.join("\n")).toMatch(/permissions\.deny has a form[\s\S]*your own enabled stays/);
  });
});
