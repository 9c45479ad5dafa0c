import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { Drawing } from '../drawing/drawing.ts';
import type { RecordValue, Type } from '../formula/value.ts';
import type { Row } from '../game/game.ts';
import { printed } from '../game/translation/printed.ts';
import { Memo } from '../units/memo.ts';
import { Resolver } from './css/resolver.ts';
import type { Rule } from './css/sheet.ts';
import { Filler } from './html/fill.ts';
import { readPage, type TemplatePage } from './html/page.ts';
import { ComputedStyles } from './style/computed.ts';
import type { Source, StyledElement } from './style/styled.ts';
import { Styler } from './style/styler.ts';
import { OverLimit, TemplateBudget } from './template/budget.ts';
import { compileTemplate } from './template/compile.ts';
import type { Datum } from './template/datum.ts';
import { TemplateOutput } from './template/output.ts';
import type { Render, TemplateRun } from './template/scope.ts';
import type { TemplateFile } from './template/source.ts';
import type { Templates } from './templates.ts';
import type { Trim } from './trim.ts';

/** What a template is filled in from. */
export interface TemplateSubject {
  readonly record: RecordValue;
  readonly row?: Row;
  /** `@number` and the like. */
  readonly facts: ReadonlyMap<string, Datum>;
}

export interface StyledFace {
  readonly root: StyledElement;
  readonly elementCount: number;
  /** By the ids of its elements and texts. */
  readonly sources: readonly Source[];
  /** By the names that `url(art:NAME)` uses. */
  readonly art: ReadonlyMap<string, Located<Drawing>>;
  readonly readsVersion: boolean;
  readonly fields: ReadonlySet<string>;
  /** In a draft: something that it prints could not be had. */
  readonly hasGaps: boolean;
  /** What styled it, weakest first. */
  readonly rules: readonly Rule[];
}

interface StyleOptions {
  readonly isLowInk?: boolean;
  readonly hidesVersion?: boolean;
  /** Gives whatever can be made, faults or none. */
  readonly isDraft?: boolean;
}

const MOST_HTML_KEPT = 2_000_000;

/** A template, checked against one kind of row, for faces of one size. */
export class Design {
  readonly trim: Trim;
  readonly span: Span;
  readonly #templates: Templates;
  readonly #resolver: Resolver;
  readonly #styles: ComputedStyles;
  readonly #pages = new Memo<{ readonly page?: TemplatePage }>(MOST_HTML_KEPT);
  readonly #isFaulty: boolean;
  #render?: Render;

  /** `faultsBefore` is `templates.faults` from before the file was read. */
  constructor(
    file: TemplateFile,
    types: { record: Type; facts: ReadonlyMap<string, Type> },
    trim: Trim,
    templates: Templates,
    faultsBefore: number,
  ) {
    this.trim = trim;
    this.span = file.spanAt(0);
    this.#templates = templates;
    this.#styles = new ComputedStyles(templates.game.language);
    this.#resolver = new Resolver(templates, trim);
    const names = new Map([...types.facts, ['game', templates.game.record.type]]);
    this.#render = this.#withinLimits(() => compileTemplate(file, { names, context: types.record }, templates));
    this.#isFaulty = templates.faults > faultsBefore;
  }

  /** Even a faulty template is filled in, so that the faults of its rows are found in the same run. */
  style(subject: TemplateSubject, options: StyleOptions): StyledFace | undefined {
    const before = this.#templates.faults;
    const styled = this.#withinLimits(() => this.#style(subject, options));
    return !options.isDraft && (this.#isFaulty || this.#templates.faults > before) ? undefined : styled;
  }

  #style(
    { record, row, facts }: TemplateSubject,
    { isLowInk = false, hidesVersion = false, isDraft = false }: StyleOptions,
  ): StyledFace | undefined {
    if (!this.#render) return undefined;
    const host = this.#templates;
    const { problems, svgs } = host;
    const run: TemplateRun = {
      output: new TemplateOutput(),
      budget: new TemplateBudget(),
      row,
      hidesVersion,
      readsVersion: false,
      fields: new Set(),
      isIncomplete: false,
    };
    const names = new Map(facts).set('game', { value: host.game.record });
    const before = host.faults;
    this.#render({ names, context: { value: record } }, run);
    // What is left of a template with a hole in it may be ill formed through no further fault.
    const hasHole = run.isIncomplete && (this.#isFaulty || host.faults > before) && !/<\w/.test(run.output.html);
    const page = hasHole ? undefined : this.#pageOf(run.output);
    if (!page) return undefined;

    const { slots } = run.output;
    const filler = new Filler(slots, page.rules, host);
    const element = filler.fill(page.root);
    host.observer?.filled(element);
    // Styling shows an observer nothing more, unless a style names a picture.
    if (host.observer && !run.output.html.includes('url(')) return undefined;
    if (isLowInk) element.attributes.set('class', `${element.attributes.get('class') ?? ''} low-ink`);
    const styler = new Styler({
      translate: (text, span) => printed(host.game, text, { span }, host.problems),
      rules: page.rules,
      slots,
      resolver: this.#resolver,
      styles: this.#styles,
      problems,
      host,
      svgs,
      isLowInk,
    });
    const faults = host.faults;
    const root = styler.style(element);
    const hasGaps = run.isIncomplete || filler.isIncomplete;
    if (!(isDraft && root) && (hasGaps || host.faults > faults)) return undefined;
    if (root)
      return {
        root,
        elementCount: filler.elementCount,
        sources: styler.sources,
        art: styler.art,
        readsVersion: run.readsVersion,
        fields: run.fields,
        hasGaps,
        rules: page.rules,
      };
    return problems.error('template-root', element.span, 'the outermost element prints nothing', {
      hint: 'make it a `<div>` that is displayed',
    });
  }

  #pageOf(output: TemplateOutput): TemplatePage | undefined {
    const { sheets, problems } = this.#templates;
    return this.#pages.get(output.html, () => ({ page: readPage(output, this.span, sheets, problems) })).page;
  }

  /** A template that goes over a limit is not run again, or a large deck would multiply the wait. */
  #withinLimits<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof OverLimit)) throw error;
      this.#render = undefined;
      return undefined;
    }
  }
}
