// Holds the scripts and styles to the oldest browsers, which package.json lists.

import css from "@eslint/css";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import parser from "@typescript-eslint/parser";
import compat from "eslint-plugin-compat";
import escompat from "eslint-plugin-escompat";
import { defineConfig } from "eslint/config";
import project from "./package.json" with { type: "json" };

const SECOND_ARGUMENT = "NewExpression[callee.name='FormData'][arguments.length=2]";
// In the standalone edition, either of these would leave the site's folder.
const UNPLACED = "CallExpression[callee.object.name='location'][callee.property.name=/^(assign|replace)$/]";
const UNHEARD = "CallExpression[callee.property.name='submit']";
// Pyodide's own oldest browsers.
const STANDALONE = ["Safari >= 16.4", "iOS >= 16.4", "Chrome >= 112", "Firefox >= 121"];

// A browser that lacks one of these does well without it.
const NICETIES = {
  allowFunctions: ["color-mix"], // only ever to tint a background
  allowProperties: [
    "accent-color", "field-sizing", "mask-image", "outline", "overflow-anchor", "overscroll-behavior",
    "paint-order", "resize", "scrollbar-width", "user-select",
  ],
  allowPropertyValues: { "font-family": ["ui-monospace"] },
};

export default defineConfig(
  {
    files: ["src/**/*.js"],
    ignores: ["src/**/startup.js"],
    // Syntax and regexes, and then globals. tscompat knows types, and so sees methods too.
    extends: [escompat.configs["flat/recommended"], compat.configs["flat/recommended"]],
    plugins: { tscompat },
    languageOptions: { parser, parserOptions: { project: true } },
    rules: {
      "tscompat/tscompat": ["error", { browserslist: project.browserslist }],
      "no-restricted-syntax": [
        "error",
        { selector: SECOND_ARGUMENT, message: "Safari ignores a submitter before 16.4." },
        { selector: UNPLACED, message: "Use goTo() or giveWayTo(), from addresses.js." },
        { selector: UNHEARD, message: "Use requestSubmit(), which the standalone edition can hear." },
      ],
    },
  },
  {
    files: ["src/**/standalone/**/*.js"],
    settings: { polyfills: ["DecompressionStream"] }, // this check knows only package.json's list
    rules: { "tscompat/tscompat": ["error", { browserslist: STANDALONE }], "no-restricted-syntax": "off" },
  },
  {
    files: ["src/**/addresses.js"],
    rules: { "no-restricted-syntax": "off" },
  },
  {
    files: ["src/**/startup.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // This rule reads no browserslist. 2022 is the year of those browsers, and all of them have :has.
      "css/use-baseline": [
        "error",
        { available: 2022, allowSelectors: ["has"], ...NICETIES },
      ],
    },
  },
);
