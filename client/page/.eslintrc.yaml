root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2020, sourceType: module}
rules:
  no-undef: "off" # tsc checks names, against types.d.ts
  eqeqeq: error
  prefer-const: error
  semi: error
  max-len: [error, 100]
