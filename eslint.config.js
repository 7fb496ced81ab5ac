import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "src/pyboard/_web/static/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
];
