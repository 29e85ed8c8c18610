// ESLint's own rules for mistakes, as scripts/lint runs them. It needs no package but ESLint.
const mistakes = `array-callback-return eqeqeq no-cond-assign no-constant-binary-expression no-constant-condition
  no-dupe-else-if no-dupe-keys no-duplicate-case no-empty no-fallthrough no-invalid-regexp no-redeclare no-self-assign
  no-shadow no-undef no-unreachable no-unsafe-finally no-unsafe-optional-chaining no-unused-vars no-useless-escape
  no-var prefer-const use-isnan valid-typeof`;

export default [
  {
    languageOptions: { globals: { Buffer: "readonly", console: "readonly", process: "readonly" } },
    rules: { ...Object.fromEntries(mistakes.split(/\s+/).map((rule) => [rule, "error"])), "max-len": ["error", 120] },
  },
];
