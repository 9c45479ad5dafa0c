import type { Locate } from '../css/declarations.ts';
import { type Rule, readSheet } from '../css/sheet.ts';
import { findFile } from '../template/find.ts';
import type { Host } from '../template/scope.ts';
import { sourceText } from '../template/source.ts';
import { isTag, type LocatedText, type SkeletonTag } from './skeleton.ts';

/** A template may be written as a whole page; these are seen through. */
export const WRAPPERS: ReadonlySet<string> = new Set(['html', 'head', 'body']);

/** Reads each `<style>` and each linked stylesheet once. */
export class Stylesheets {
  readonly #host: Host;
  readonly #read = new Map<string, { readonly rules: readonly Rule[]; readonly isFaulty: boolean }>();
  /** How many times a sheet with an error has been asked for. */
  faults = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** The same array for the same sheet. */
  rulesOf(tag: SkeletonTag): readonly Rule[] {
    const { problems } = this.#host;
    const [content] = tag.children;
    const href = tag.attributes.get('href');
    const passage = tag.name === 'link' ? href : content && !isTag(content) ? content : undefined;
    if (!passage) return [];
    const key = `${tag.name} ${tag.span.file} ${passage.text}`;
    let sheet = this.#read.get(key);
    if (!sheet) {
      const before = problems.errorCount;
      const rules = passage === href ? this.#linked(href) : this.#parsed(passage.text, passage.locate);
      sheet = { rules, isFaulty: problems.errorCount > before };
      this.#read.set(key, sheet);
    }
    if (sheet.isFaulty) this.faults += 1;
    return sheet.rules;
  }

  #linked({ text, locate }: LocatedText): Rule[] {
    const { game, problems } = this.#host;
    const span = locate(0, text.length);
    const file = findFile(game, { value: text, span }, problems);
    const css = file === undefined ? undefined : game.files.text(file, span, problems);
    if (file === undefined || css === undefined) return [];
    const source = sourceText(file, css);
    return this.#parsed(source.text, source.spanAt);
  }

  #parsed(css: string, locate: Locate): Rule[] {
    this.#host.observer?.sheet(css, locate);
    return readSheet(css, locate, this.#host.problems);
  }
}
