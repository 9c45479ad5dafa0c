import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useReducer } from 'preact/hooks';
import type { LayoutEdit, Thing } from '../../../sketch/sketch.ts';
import type { Problem, ReplyOf } from '../../api.ts';
import type { Drawn, SideRequest, TextChange } from '../../layout-api.ts';
import { fileEdit } from '../../log/text.ts';
import { call, messageOf } from '../client.ts';
import type { Session } from '../state/session.ts';

/** It is asked only when its turn comes, so that it sees the face as the edits before it have left it. */
type Edits = () => readonly LayoutEdit[];

interface Job {
  readonly edits: Edits;
  readonly box?: string;
  done(): void;
}

type Target = Omit<SideRequest, 'changes'> & { readonly key: string };

/** Puts edited texts in the log, as one step. */
export function logTexts(session: Session, texts: readonly TextChange[], box?: string): void {
  const batch = texts.length > 1 ? crypto.randomUUID() : undefined;
  for (const { name, from, to } of texts) session.edit({ ...fileEdit(name, from, to), batch }, batch ?? box);
}

/**
 * The open face, and what is selected on it. One call is out at a time: edits wait their turn, and of a drag's steps
 * only the newest does, so the face is never more than one drawing behind the pointer.
 */
export class Desk {
  /** The last that could be drawn. */
  drawn?: Drawn;
  lack?: ReplyOf<'sketch'>['lack'];
  problems: readonly Problem[] = [];
  /** The files as they now are cannot be drawn. */
  isStale = false;
  selection: readonly string[] = [];
  /** Where the code pane is open. */
  code?: { readonly file: string; readonly jump?: { readonly line: number; readonly column?: number } };
  session!: Session;
  target!: Target;
  #jobs: Job[] = [];
  #trial?: readonly LayoutEdit[];
  #shown = '';
  #isBusy = false;

  constructor(readonly refresh: () => void) {}

  get things(): readonly Thing[] {
    return this.drawn?.sketch.things ?? [];
  }

  get selected(): Thing[] {
    return this.selection.flatMap((id) => this.thing(id) ?? []);
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  thing(id: string | undefined): Thing | undefined {
    return this.things.find((thing) => thing.id === id);
  }

  /** From its parent outward. */
  around({ parent }: Thing): Thing[] {
    const outer = this.thing(parent);
    return outer ? [outer, ...this.around(outer)] : [];
  }

  select(ids: readonly string[]): void {
    this.selection = ids;
    this.refresh();
  }

  /** The face itself is never one among several. */
  toggle(id: string): void {
    const others = this.selected.filter((thing) => thing.id !== id && thing.parent).map((thing) => thing.id);
    this.select(this.selection.includes(id) || !this.thing(id)?.parent ? others : [...others, id]);
  }

  showCode(place: { readonly file: string; readonly line?: number; readonly column?: number } | undefined): void {
    this.code = place && {
      file: place.file,
      jump: place.line ? { line: place.line, column: place.column } : undefined,
    };
    this.refresh();
  }

  /** Edits from one `box` are one step to undo, and one that is still waiting gives way to the next. */
  edit(edits: Edits | LayoutEdit, box?: string): Promise<void> {
    if (box !== undefined && this.#jobs.at(-1)?.box === box) this.#jobs.pop()?.done();
    this.#trial = undefined;
    return new Promise((done) => {
      this.#jobs.push({ edits: typeof edits === 'function' ? edits : () => [edits], box, done });
      this.work();
    });
  }

  /** Shows what some edits would do, without making them. With none, it shows the face as it is again. */
  attempt(edits: readonly LayoutEdit[]): void {
    this.#trial = edits;
    this.work();
  }

  async work(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    let isIdle = true;
    for (; this.#jobs.length > 0 || this.#trial || this.#shown !== this.#signature(); isIdle = false) {
      const [job, trial] = [this.#jobs.shift(), this.#trial];
      if (!job) this.#trial = undefined;
      try {
        await this.#draw(job?.edits() ?? trial ?? [], job);
      } catch (error) {
        if (this.session.isConnected) this.session.notify({ text: messageOf(error), isFault: true });
      }
      job?.done();
      this.refresh();
    }
    this.#isBusy = false;
    if (!isIdle) this.refresh();
  }

  #signature(): string {
    const { session, target } = this;
    return JSON.stringify([session.revision, target, session.changesNow().map(({ key, values }) => [key, values])]);
  }

  async #draw(edits: readonly LayoutEdit[], job: Job | undefined): Promise<void> {
    const asked = this.#signature();
    this.#shown = asked;
    const { drawn, lack, texts, things, problems } = await call('sketch', {
      ...this.target,
      changes: this.session.changesNow(),
      edits,
    });
    if (!drawn && edits.length > 0) {
      const { message = 'this row cannot be drawn' } = problems.find(({ severity }) => severity === 'error') ?? {};
      if (job) this.session.notify({ text: `${message}.`, isFault: true });
      if (job) this.#shown = '';
      return;
    }
    const names = this.selected.map(({ name, kind }) => `${kind} ${name}`);
    const count = this.things.length;
    [this.drawn, this.lack, this.problems, this.isStale] = [
      lack ? undefined : (drawn ?? this.drawn),
      lack,
      problems,
      !drawn && !lack,
    ];
    if (job) {
      const isCurrent = asked === this.#signature();
      logTexts(this.session, texts, job.box);
      if (isCurrent) this.#shown = this.#signature();
      this.selection = things ?? this.selection;
    } else if (edits.length === 0 && count !== this.things.length) {
      // After an undo, or an edit of the code, an id may be another thing's.
      const found = (label: string, at: number): Thing | undefined =>
        [this.selected[at], ...this.things].find((thing) => thing && `${thing.kind} ${thing.name}` === label);
      this.selection = names.flatMap((label, at) => found(label, at)?.id ?? []);
    }
  }
}

export const DeskContext = createContext<{ readonly desk: Desk } | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext)?.desk;
  if (!desk) throw new Error('no face is open');
  return desk;
}

export function useNewDesk(session: Session, target: Target): Desk {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const desk = useMemo(() => new Desk(refresh), [target.collection, target.side]);
  Object.assign(desk, { session, target });
  useLayoutEffect(() => void desk.work(), [desk, session, target.key]);
  return desk;
}
