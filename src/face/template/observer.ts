import type { Term } from '../../formula/term.ts';
import type { RecordType, Type } from '../../formula/value.ts';
import type { Locate } from '../css/declarations.ts';
import type { Element } from '../html/element.ts';
import type { TemplateFile } from './source.ts';

/** One part of a path such as `team.color`. */
export interface PathStep {
  readonly file: TemplateFile;
  readonly path: hbs.AST.PathExpression;
  /** How many parts follow it. */
  readonly after: number;
  readonly owner: RecordType;
  readonly name: string;
}

/**
 * Told what each name in a template stands for, for `rename`. Where it gives a type back, the template goes on with
 * that one, by which the observer knows a text again in a partial or a block.
 */
export interface TemplateObserver {
  step(step: PathStep, type: Type): Type;
  literal(file: TemplateFile, node: hbs.AST.Expression, type: Type): Type;
  formula(term: Term): Type;
  call(helper: string, given: readonly Type[], type: Type): Type;
  sheet(css: string, locate: Locate): void;
  filled(root: Element): void;
}
