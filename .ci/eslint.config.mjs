import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  // These run in a browser, and so do the functions that the check of the pages hands to one.
  {
    files: ["harness/src/**/*.js", "interop/check_pages.mjs"],
    languageOptions: { globals: globals.browser },
  },
];
