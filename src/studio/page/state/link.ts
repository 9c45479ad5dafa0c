import type { Command, LogView, ReplyOf, RequestOf, Snapshot } from '../../api.ts';
import { type Change, type LoggedEdit, type Saved, type SentEdit, withEdit } from '../../log/log.ts';
import { savedTexts } from '../../log/text.ts';

const PAUSE_MS = 250;
const MOST_KEYS_HELD = 20;

type Send = (request: RequestOf<'sync'>) => Promise<ReplyOf<'sync'>>;

/** The browser's storage. `write` says whether it took the text, and removes the entry for `undefined`. */
export interface Shelf {
  entries(): [key: string, text: string][];
  write(key: string, text: string | undefined): boolean;
}

/**
 * A page's link to the log of edits. An edit shows at once, and waits in an outbox until the server has it. The outbox
 * is kept in the browser, so the next page sends what a closed one could not.
 */
export class Link {
  readonly tab = crypto.randomUUID();
  snapshot?: Snapshot;
  log?: LogView;
  /** Those in the log, with the outbox's edits. */
  changes: readonly Change[] = [];
  /** Why the last call failed. */
  failure?: string;
  onChange = (): void => {};
  #outbox: readonly SentEdit[] = [];
  #saved: Saved = () => null;
  #count = 0;
  #isShelved = true;
  #sending?: Promise<void>;
  #isBehind = false;

  constructor(
    private readonly send: Send,
    private readonly shelf: Shelf,
  ) {}

  /** Everything typed here would outlast both this page and the studio. */
  get isKept(): boolean {
    return this.log?.isKept !== false && (this.#outbox.length === 0 || this.#isShelved);
  }

  get hasOutbox(): boolean {
    return this.#outbox.length > 0;
  }

  /** What is typed in a `box` is sent when the typing pauses, so that writing the log never holds up a preview. */
  async edit(given: LoggedEdit | readonly LoggedEdit[], box?: string): Promise<void> {
    const edits = [given].flat();
    // Several at once are undone as one.
    const batch = edits.length > 1 ? { batch: crypto.randomUUID() } : {};
    const sent = edits.map((edit) => ({
      ...edit,
      ...batch,
      box,
      tab: this.tab,
      number: ++this.#count,
      time: Date.now(),
    }));
    this.#outbox = [...this.#outbox, ...sent];
    this.changes = edits.reduce((changes, edit) => withEdit(changes, edit, this.#saved), this.changes);
    const own = this.#outbox.filter(({ tab }) => tab === this.tab);
    this.#isShelved = this.shelf.write(this.#prefix + this.tab, JSON.stringify(own));
    this.onChange();
    const count = this.#count;
    if (box !== undefined && count % MOST_KEYS_HELD !== 0)
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (count === this.#count) await this.sync();
  }

  /** One call is out at a time, and one more follows if anything has happened since it left. */
  sync(): Promise<void> {
    this.#isBehind = true;
    this.#sending ??= (async () => {
      while (this.#isBehind) {
        this.#isBehind = false;
        await this.#call().catch(() => {});
      }
      this.#sending = undefined;
    })();
    return this.#sending;
  }

  /** Leaves at once, with the whole outbox, so that a page may close right after Ctrl-S. */
  run(command: Command): Promise<ReplyOf<'sync'>> {
    return this.#call(command);
  }

  get #prefix(): string {
    return `edits ${JSON.stringify(this.snapshot?.path)} `;
  }

  async #call(command?: Command): Promise<ReplyOf<'sync'>> {
    const { revision = '', path = '' } = this.snapshot ?? {};
    try {
      const reply = await this.send({ path, revision, edits: this.#outbox, command });
      this.failure = undefined;
      if (reply.log.serial >= (this.log?.serial ?? 0) || reply.log.run !== this.log?.run) this.#receive(reply);
      return reply;
    } catch (error) {
      this.failure = error instanceof Error ? error.message : String(error);
      throw error;
    } finally {
      this.onChange();
    }
  }

  #receive({ log, snapshot }: ReplyOf<'sync'>): void {
    const isOtherGame = snapshot !== undefined && snapshot.path !== this.snapshot?.path;
    this.log = log;
    if (snapshot) {
      const rows = snapshot.collections.flatMap(({ rows }) => rows.map(({ key, typed }) => [key, typed] as const));
      const values = new Map([
        ...rows,
        ...snapshot.deckFiles.map(({ key, values }) => [key, values] as const),
        ...savedTexts(snapshot.texts),
      ]);
      [this.snapshot, this.#saved] = [snapshot, (key) => values.get(key) ?? null];
    }
    const isUnheard = ({ tab, number }: SentEdit): boolean => number > (log.heard[tab] ?? 0);
    const shelved = this.shelf
      .entries()
      .filter(([key]) => key.startsWith(this.#prefix))
      .map(([key, text]): [string, SentEdit[]] => [key, JSON.parse(text)]);
    for (const [key, edits] of shelved) if (!edits.some(isUnheard)) this.shelf.write(key, undefined);
    const waiting = isOtherGame ? shelved.flatMap(([, edits]) => edits) : this.#outbox;
    this.#outbox = waiting.filter(isUnheard);
    this.changes = this.#outbox.reduce((changes, edit) => withEdit(changes, edit, this.#saved), log.changes);
    if (isOtherGame && this.hasOutbox) this.sync();
  }
}
