import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["build/", "**/dist/"]),
  js.configs.recommended,
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.jest, ...globals.browser } } },
  { files: ["tests/**/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["ts/**/*.ts", "web-demo/**/*.{ts,tsx}"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["ts/**/*.ts"],
    ignores: ["ts/cli/**", "ts/node/**", "ts/vite/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["node:*"] }] },
  },
);
