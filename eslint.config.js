import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["resources/phone/vendor/", ".*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    files: ["resources/phone/*.js"],
    // Phones are kept for years, so the page asks for no more than Safari 15 has.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-shadow": "error" },
  },
];
