// The errors that need not stop a build: with `--draft` those of single faces, and with `--only` those of faces left out.
import { type Assets, MISSING_PICTURE } from '../../assets/assets.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { DraftFaults, Piece } from '../../face/face.ts';
import type { Game, Row } from '../../game/game.ts';
import { hasLiveValues } from '../../game/live-values.ts';
import { errorsByRow, patchUp } from '../../game/rows/faults.ts';
import type { KitOptions } from '../print-options.ts';
import type { Wanted } from './selection.ts';

const PICTURE_CODES = ['file-not-found', 'path-url', 'path-outside'];

/**
 * Phases report errors as they always do. This sorts out which of them belong to single faces, and then turns those
 * into warnings. So any error that lies in a row, or is reported while a face is drawn, is marked on that piece.
 */
export class Leeway implements DraftFaults {
  readonly #problems: Problems;
  readonly #isDraft: boolean;
  readonly #isNarrowed: boolean;
  readonly #rows: readonly Row[];
  readonly #printed: ReadonlySet<Row>;
  readonly #byRow: ReadonlyMap<Row, readonly Diagnostic[]>;
  readonly #tolerated = new Set<Diagnostic>();
  #ofTemplates: readonly Diagnostic[] = [];

  /** `problems` holds what loading the game found. Rows that only their own faults broke are patched up for use. */
  constructor(game: Game, wanted: readonly Wanted[], { draft, only }: KitOptions, problems: Problems) {
    this.#problems = problems;
    this.#isDraft = draft === true;
    this.#isNarrowed = only !== undefined;
    this.#printed = new Set(wanted.map(({ row }) => row));
    const isLenient = this.#isDraft || this.#isNarrowed;
    this.#rows = isLenient ? [...new Set([...game.components.flatMap(({ rows }) => rows), ...this.#printed])] : [];
    this.#byRow = errorsByRow(this.#rows, problems.errors);
    this.#tolerateGaps();
    const blocking = new Set([...this.#byRow].flatMap(([row, errors]) => (this.#mayPass(row) ? [] : errors)));
    this.tolerate([...this.#byRow.values()].flat().filter((error) => !blocking.has(error)));
    if (!problems.errors.every((error) => this.#tolerated.has(error))) return;
    // A row that is printed in earnest stays broken if it needs a faulty value of another.
    for (const row of this.#rows) if (this.#mayPass(row)) patchUp(row, MISSING_PICTURE);
  }

  of(row: Row): readonly Diagnostic[] {
    return this.#byRow.get(row) ?? [];
  }

  tolerate(errors: readonly Diagnostic[]): void {
    for (const error of errors) this.#tolerated.add(error);
  }

  /** A template's own errors spoil all its faces, so they stand although drawing a face reports them again. */
  noteTemplateErrors(errors: readonly Diagnostic[]): void {
    this.#ofTemplates = errors;
  }

  /** A draft's books may lack pictures, and may show the rows' faults. */
  noteBookErrors(errors: readonly Diagnostic[]): void {
    if (!this.#isDraft) return;
    this.tolerate([...errorsByRow(this.#rows, errors).values()].flat());
    this.tolerate(errors.filter(({ code, message }) => PICTURE_CODES.includes(code) && !message.includes('.css`')));
  }

  /** Turns the errors that the job can bear into warnings. It bears none unless all its pieces were drawn. */
  excuse(pieces: readonly Piece[], { pictureErrors }: Assets): void {
    this.#tolerateGaps();
    if ((this.#rows.length === 0 && !this.#isDraft) || !this.#problems.hasErrors) return;
    const drawn = new Set(pieces.map(({ row }) => row));
    const isWhole = [...this.#printed].every((row) => drawn.has(row) && (this.#isDraft || hasLiveValues(row)));
    const standing = new Set(this.#ofTemplates);
    const bearable = [...[...this.#tolerated].filter((error) => !standing.has(error)), ...pictureErrors];
    const note = this.#isDraft
      ? 'a draft is printed in spite of it; the finished kit is not'
      : '`--only` leaves this out, but it stops the whole kit';
    if (isWhole) this.#problems.excuse(bearable, note);
  }

  /** A draft prints the source for what is not translated, and marks it. */
  #tolerateGaps(): void {
    if (this.#isDraft) this.tolerate(this.#problems.errors.filter(({ code }) => code.startsWith('translation-')));
  }

  #mayPass(row: Row): boolean {
    return this.#isDraft || !this.#printed.has(row);
  }
}
