import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { copyOf, editOf, newRow, removalOf, viewRows } from '../../src/studio/page/state/edits.ts';
import { Link } from '../../src/studio/page/state/link.ts';
import { startStudio } from '../../src/studio/server/start.ts';
import { Workspace } from '../../src/studio/server/workspace.ts';
import type { Values } from '../../src/studio/values.ts';
import { afterThisFile } from '../support/cleanup.ts';
import { folderWith } from '../support/folder.ts';

export const GAME = {
  'game.yaml': `name: Tiny Office
icons: { coin: coin.svg }
values: { cap: 5 }
components:
  staff:
    front: card.hbs
    fields:
      cost: { type: integer, minimum: 0 }
      price: { type: integer, formula: 2 * cost }
      team: { ref: teams }
      perks: { list: { record: { price: integer, text: text } } }
      art: { type: image, optional: true }
      mark: { type: icon, optional: true }
      text: text
    items: staff.yaml
  badges:
    kind: tokens
    size: 30mm
    items:
      - { for: { rank: [1, 2] }, name: "Rank \`= rank\`" }
tables:
  teams:
    fields: { color: color }
    items:
      - { name: Red, color: "#ffdddd" }
      - { name: Blue, color: "#ddddff" }
checks:
  - { each: staff, rule: cost <= cap, message: nobody can pay for this }
decks:
  team:
    from: staff
    copies: 2
    checks: [{ rule: count(deck) = 2 }]
    report: [{ title: Costs, chart: cost }]
rulebooks: { rules: rules.md }
`,
  'staff.yaml': `# The whole office.
- name: Intern   # unpaid
  cost: 1
  team: Red
  perks: { price: 1, text: 'Free coffee' }
  text: Fetch 1 {coin}.

- name: Clerk
  copies: 3
  cost: 2
  team: Blue
  text: File it.

- name: Boss
  cost: 4
  team: Red
  text: Take the credit.
`,
  'card.hbs': `<div style="padding: 6mm; font-size: 12pt; background: {{team.color}}">
  <div>{{name}}: {{cost}} for {{price}}, {{@number}} of {{@total}}</div><div>{{rich text}}</div>
</div>`,
  'coin.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  'rules.md': '# Hiring\n\nThe Intern costs `= item(staff, "Intern").cost` coins.\n',
};

/** A studio of this test's own, on a free loopback port. */
export async function studioOn(path: string, options = {}) {
  const { studio, diagnostics } = await startStudio(path, { ...options, port: 0 });
  if (!studio) throw new Error(diagnostics[0]?.message);
  afterThisFile(() => studio.close());
  const { url } = studio;

  /** Unlike `fetch`, this can send any Host. */
  function send(path: string, headers: Record<string, string> = {}, body?: string) {
    return new Promise<{ status?: number; headers: Record<string, unknown>; bytes: Buffer }>((resolve, reject) => {
      const method = body === undefined ? 'GET' : 'POST';
      const options = { method, path, agent: false, headers: { 'content-type': 'application/json', ...headers } };
      httpRequest(url, options, async (response) => {
        resolve({
          status: response.statusCode,
          headers: response.headers,
          bytes: Buffer.concat(await response.toArray()),
        });
      })
        .on('error', reject)
        .end(body);
    });
  }
  async function call(name: string, request: object = {}) {
    const { status, bytes } = await send(`/api/${name}`, {}, JSON.stringify(request));
    if (status !== 200) throw new Error(`${status}: ${bytes}`);
    return JSON.parse(name === 'print' ? `[${String(bytes).trim().split('\n')}]` : String(bytes));
  }
  const tab = await tabOn((request) => call('sync', request));
  /** The change that an edit would make, without making it. */
  function change(label: string, values: Values) {
    const { key, collection: home, values: base } = tab.row(label);
    return { kind: 'row', key, home, base, values: { ...base, ...values } };
  }
  const preview = (own: ReturnType<typeof change>, changes: object[] = []) =>
    call('preview', { collection: own.home, key: own.key, change: own, changes, guides: false });
  return { ...tab, url, send, call, change, preview };
}

/** A page's own state and actions, without a browser. A row is named by its label, such as `staff/boss`. */
export async function tabOn(send: ConstructorParameters<typeof Link>[0], storage = new Map<string, string>()) {
  const link = new Link(send, {
    entries: () => [...storage],
    write: (key, text) => Boolean(text === undefined ? storage.delete(key) : storage.set(key, text)),
  });
  await link.sync();
  const collection = (key: string) => link.snapshot.collections.find((other) => other.key === key);
  const rows = (key: string) => viewRows(collection(key), link.changes, new Map());
  function row(label: string) {
    const [home, id] = label.split('/');
    const found = rows(home).find(({ saved, name }) => (saved ? saved.id : name) === id);
    if (!found) throw new Error(`no row ${label}`);
    return found;
  }
  const homeOf = (label: string) => label.split('/')[0];
  return {
    link,
    rows,
    row,
    collection,
    set: (label: string, values: Values, box?: string) =>
      link.edit(editOf(row(label), { ...row(label).values, ...values }), box),
    add: (home: string) => link.edit(newRow(collection(home), rows(home))),
    copy: (label: string) => link.edit(copyOf(row(label), collection(homeOf(label)), rows(homeOf(label)))),
    remove: (label: string) => link.edit(removalOf(row(label), collection(homeOf(label)))),
    undo: () => link.run({ name: 'undo' }),
    settle: (verdict: 'mine' | 'theirs' | 'saved', key = link.changes[0].key) =>
      link.run({ name: 'settle', key, verdict }),
    save: async (force = false) => (await link.run({ name: 'save', force })).save,
  };
}

/** The server's state with no server round it, which is much quicker. Calls pass through JSON, as over the wire. */
export async function benchOn(files: Record<string, string | Uint8Array> = GAME, entry = '', options = {}) {
  const folder = folderWith(files);
  function start() {
    const made = new Workspace({ path: join(folder, entry), workingFolder: folder, ...options });
    afterThisFile(() => made.close());
    return made;
  }
  let workspace = start();
  const wired = (value: unknown) => JSON.parse(JSON.stringify(value));
  async function send(request) {
    const reply = wired(await workspace.sync(wired(request)));
    // Throws if the threads could not be given it.
    structuredClone((await workspace.state).place);
    return reply;
  }
  const tab = await tabOn(send);
  return {
    ...tab,
    folder,
    send,
    workspace: () => workspace,
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
    /** As another editor would, without waiting for the studio to notice by itself. */
    async write(changed: Record<string, string>) {
      for (const [name, text] of Object.entries(changed)) writeFileSync(join(folder, name), text);
      await workspace.reload();
      await tab.link.sync();
    },
    async restart(meanwhile = () => {}) {
      workspace.close();
      await workspace.state;
      meanwhile();
      workspace = start();
      await tab.link.sync();
    },
  };
}
