import type { Assets } from '../assets/assets.ts';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Game } from '../game/game.ts';
import { lintTemplate } from './html/lint.ts';
import { Stylesheets } from './html/sheets.ts';
import { InlineSvgs } from './style/inline-svg.ts';
import { BUNDLED_TEMPLATES, findTemplate } from './template/find.ts';
import type { TemplateObserver } from './template/observer.ts';
import type { Host } from './template/scope.ts';
import { parseTemplate, sourceText, type TemplateFile } from './template/source.ts';

/** The templates, partials and stylesheets of one run, each read and checked once. */
export class Templates implements Host {
  readonly game: Game;
  readonly assets: Assets;
  readonly problems: Problems;
  observer?: TemplateObserver;
  readonly sheets: Stylesheets = new Stylesheets(this);
  readonly svgs: InlineSvgs = new InlineSvgs(this);
  readonly #found = new Map<string, string>();
  readonly #files = new Map<string, { readonly file?: TemplateFile; readonly isFaulty: boolean }>();
  #faults = 0;

  constructor(game: Game, assets: Assets, problems: Problems) {
    this.game = game;
    this.assets = assets;
    this.problems = problems;
  }

  /** Rises whenever an error is reported or a faulty file is used, so a step that leaves it alone has gone well. */
  get faults(): number {
    return this.problems.errorCount + this.#faults + this.sheets.faults;
  }

  partial(name: string, at: Span, blamed?: Span): TemplateFile | undefined {
    const key = `${at.file}\n${name}`;
    const found =
      this.#found.get(key) ?? findTemplate(this.game, { value: name, span: at }, 'partial', this.problems, blamed);
    if (found === undefined) return undefined;
    this.#found.set(key, found);
    return this.read(found, at);
  }

  read(name: string, at: Span): TemplateFile | undefined {
    let entry = this.#files.get(name);
    if (!entry) {
      const before = this.faults;
      const text = this.game.files.text(name, at, this.problems);
      const file = text === undefined ? undefined : parseTemplate(sourceText(name, text), this.problems);
      // The tests lint these, and they name nothing of a game's.
      if (file && !name.startsWith(`${BUNDLED_TEMPLATES}/built-in/`)) lintTemplate(file, this.sheets, this);
      entry = { file, isFaulty: !file || this.faults > before };
      this.#files.set(name, entry);
    }
    if (entry.isFaulty) this.#faults += 1;
    return entry.file;
  }
}
