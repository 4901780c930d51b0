// The starter project, unoptimised, and on a Talus with no scene layer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, until } from "./browser.js";
import { buildProject } from "./install.js";

const open = serve(buildProject("template", "template", ["-DTALUS_SCENE=OFF"]));

test("the template fetches its shader and draws", async (t) => {
  const tab = await open(t, "app.html");
  await until(
    async () => new Set((await tab.picture("template.png")).data).size > 50,
    () => `the page stayed plain:\n${tab.problems.join("\n")}`,
  );
  assert.equal(await tab.page.getByRole("alert").count(), 0);
});
