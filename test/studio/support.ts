import { request as httpRequest } from 'node:http';
import { afterAll } from 'vitest';
import type { Change, Snapshot } from '../../src/studio/api.ts';
import { type Studio, startStudio } from '../../src/studio/server/start.ts';
import type { Values } from '../../src/studio/values.ts';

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

const started: Studio[] = [];
afterAll(() => Promise.all(started.map((studio) => studio.close())));

/** A studio of this test's own, on a free loopback port. */
export async function studioOn(path: string, options = {}) {
  const { studio, diagnostics } = await startStudio(path, { ...options, port: 0 });
  if (!studio) throw new Error(diagnostics[0]?.message);
  started.push(studio);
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
  async function row(key: string) {
    const { collections }: Snapshot = await call('game');
    const found = collections.flatMap(({ rows }) => rows).find((other) => other.key === key);
    if (!found) throw new Error(`no row ${key}`);
    return found;
  }
  async function change(key: string, values: Values, action: Change['action'] = 'set'): Promise<Change> {
    const { typed } = await row(key);
    return { action, key, collection: key.split('/')[0], base: typed, values: { ...typed, ...values } };
  }
  const preview = ({ collection, key, values }: Change, changes: Change[] = []) =>
    call('preview', { collection, key, values, changes, guides: false });
  const save = (changes: Change[], force = false) => call('save', { changes, force });
  return { url, send, call, row, change, preview, save };
}
