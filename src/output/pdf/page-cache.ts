import type { Page } from '../../drawing/document.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { Cache, type Series } from '../../source/cache.ts';
import { hashOf } from '../../source/hash.ts';
import type { Resource, Store } from './store.ts';

export interface PaintedPage {
  /** Its compressed operators. */
  readonly stream: Buffer;
  readonly resources: Iterable<Resource>;
}

interface Entry {
  readonly state: string;
  readonly names: readonly string[];
  readonly stream: string;
}

/**
 * Painted pages, kept between runs. Only a page that added nothing to its file is kept, so using it again in a file
 * with the same history gives the very bytes that painting it would.
 */
export class PageCache {
  readonly #cache: Cache;
  readonly #store: Store;
  readonly #lone: ReadonlySet<string>;

  constructor(series: Series, store: Store, lone: ReadonlySet<string>) {
    this.#cache = new Cache(series);
    this.#store = store;
    this.#lone = lone;
  }

  painted(page: Page, paint: () => PaintedPage): PaintedPage {
    const { history } = this.#store;
    const key = hashOf(`page ${page.height}`, this.#describe(page.nodes));
    const known: Entry | null = JSON.parse(this.#cache.read(key)?.toString() ?? 'null');
    if (known && history.hasPassed(known.state))
      return {
        stream: Buffer.from(known.stream, 'base64'),
        resources: known.names.map((name) => this.#store.named(name)),
      };

    const { state } = history;
    const painted = paint();
    if (history.state !== state) return painted;
    const names = [...painted.resources].map(({ name }) => name);
    this.#cache.write(
      key,
      Buffer.from(JSON.stringify({ state, names, stream: painted.stream.toString('base64') } satisfies Entry)),
    );
    return painted;
  }

  close(): void {
    this.#cache.close();
  }

  /** A drawing is named by its key, so its own nodes are never read. */
  #describe(nodes: readonly DrawNode[]): string {
    let text = '';
    for (const node of nodes) {
      if (node.kind === 'group')
        text += `${JSON.stringify({ ...node, children: 0 })}[${this.#describe(node.children)}]`;
      else if (node.kind !== 'stamp') text += JSON.stringify(node);
      else text += `(${node.drawing.key} ${this.#lone.has(node.drawing.key)} ${node.color} ${node.transform})`;
    }
    return text;
  }
}
