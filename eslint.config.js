import js from "@eslint/js";

export default [
  { ignores: ["build", ".deps", "cmake"] },
  js.configs.recommended,
  // tsc knows the globals of the browser, Node and Emscripten, and reports any other name.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["src/**"], languageOptions: { sourceType: "script" } },
];
