/// <reference types="handlebars" />

/** Only the parser is used, and it is a fifth of the package. */
declare module 'handlebars/dist/cjs/handlebars/compiler/base.js' {
  export function parse(template: string): hbs.AST.Program;
}
