import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  {
    ignores: [
      ".tools/",
      ".aws-sam/",
      ".venv/",
      "site/",
      "functions/api/maycrawl_api/bundles/",
      "layers/**/widget.js",
    ],
  },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property }))],
    },
  },
  { files: ["scripts/*.js"], languageOptions: { globals: globals.node } },
];
