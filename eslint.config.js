import js from "@eslint/js";
import globals from "globals";

// The page's first files are older than these checks, and are left out of them. tsc checks the others by `@ts-check`.
const UNCHECKED = "src/pyboard/_web/static/{api,camera,dialogs,dom,main,multiverse-drawing,multiverse,panel,pointer,table}.js";

export default [
  { ignores: [".venv/", "build/", UNCHECKED] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
];
