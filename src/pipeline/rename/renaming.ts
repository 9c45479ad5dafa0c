// Which things get which names, what follows from that, and how each use is then spelt.
import { collectionsOf } from '../../game/collections.ts';
import type { Row } from '../../game/game.ts';
import { defaultId } from '../../game/names.ts';
import { markThing } from './face-uses.ts';
import { typedAt, withBreaksOf } from './passages.ts';
import type { UseSurvey } from './survey.ts';
import { onOneLine, rowThing, type ThingKey, type Use } from './uses.ts';

type Called = Pick<Row, 'id' | 'name'>;

export class Renaming {
  /** All but rows: the old word and the new. */
  readonly words = new Map<ThingKey, { readonly from: string; readonly to: string }>();
  readonly rows = new Map<ThingKey, { readonly from: Row; readonly to: Called }>();

  has(thing: ThingKey): boolean {
    return this.words.has(thing) || this.rows.has(thing);
  }

  /** What a thing is afterwards, even one that only lies within what is renamed. */
  after(thing: ThingKey): ThingKey {
    const word = this.words.get(thing);
    if (/^[@{]|^[^/]*\(\)$/.test(thing)) {
      const at = word ? thing.lastIndexOf(word.from) : -1;
      return word ? thing.slice(0, at) + word.to + thing.slice(at + word.from.length) : thing;
    }
    const [path = '', ...id] = thing.split('/');
    const steps = path.split('.');
    const renamed = steps.map((step, index) => this.words.get(steps.slice(0, index + 1).join('.'))?.to ?? step);
    return [renamed.join('.'), ...(id.length > 0 ? [this.rows.get(thing)?.to.id ?? id.join('/')] : [])].join('/');
  }

  /** The words to put in a use's place. */
  spelling(use: Use): string {
    const typed = typedAt(use);
    const [word, row] = [this.words.get(use.thing), this.rows.get(use.thing)];
    const escaped = use.escaped ?? String;
    if (word)
      return escaped(use.thing.startsWith('@') ? word.to : spelledLike(typed, word.from, word.to, use.mayHaveSpaces));
    if (!row) return typed;
    const words = rowSpelling(onOneLine(typed), row.from, row.to, use.by);
    return words === undefined ? typed : withBreaksOf(typed, escaped(words));
  }

  /**
   * Adds what the renaming has changed besides: the rows that are named after a renamed one, and the classes and parts
   * that templates make of names. False if there is nothing new.
   */
  follow(before: UseSurvey, after: UseSurvey): boolean {
    const known = JSON.stringify([this.words.size, [...this.rows.values()].map(({ to }) => to)]);
    for (const [from, to] of pairedRows(before, after)) {
      if (from.id !== to.id || from.name !== to.name)
        this.rows.set(rowThing(from), { from, to: { id: to.id, name: to.name } });
    }
    for (const [index, { faces }] of before.games.entries()) {
      const now = after.games[index]?.faces ?? [];
      const kept = new Set(
        now.flatMap(({ design, marks }) =>
          marks.flatMap(([name, values]) => values.map((value) => markThing(design, name, value))),
        ),
      );
      for (const [at, { design, marks }] of now.length === faces.length ? faces.entries() : []) {
        const others = now[at]?.marks ?? [];
        for (const [place, [name, values]] of others.length === marks.length ? marks.entries() : []) {
          const news = others[place]?.[1] ?? [];
          for (const [token, from] of news.length === values.length ? values.entries() : []) {
            const thing = markThing(design, name, from);
            if (!kept.has(thing)) this.words.set(thing, { from, to: news[token] ?? from });
          }
        }
      }
    }
    return known !== JSON.stringify([this.words.size, [...this.rows.values()].map(({ to }) => to)]);
  }
}

/** A rename moves no row, so each is found again by its place. */
export function pairedRows(before: UseSurvey, after: UseSurvey): [Row, Row][] {
  return before.games.flatMap(({ game }, index) => {
    const other = after.games[index]?.game;
    return collectionsOf(game).flatMap(({ rows }, at) => {
      const now = (other && collectionsOf(other)[at]?.rows) ?? [];
      return now.length === rows.length ? rows.map((row, place): [Row, Row] => [row, now[place] ?? row]) : [];
    });
  });
}

/** An id stays an id and a name a name, in the case that was typed. Nothing for an alias, which still holds. */
function rowSpelling(typed: string, from: Row, to: Called, by: Use['by']): string | undefined {
  const key = by ?? (typed === from.name ? 'name' : typed === from.id ? 'id' : undefined);
  if (key) return from[key] === to[key] ? undefined : to[key];
  const bare = (text: string): string => defaultId(text.normalize('NFKD').replace(/\p{M}/gu, '')).replaceAll('-', '');
  if (from.aliases.some((alias) => bare(alias) === bare(typed))) return undefined;
  if (bare(typed) !== bare(from.name)) return from.id === to.id ? undefined : to.id;
  if (from.name === to.name) return undefined;
  if (typed === typed.toLowerCase()) return to.name.toLowerCase();
  return typed === typed.toUpperCase() ? to.name.toUpperCase() : to.name;
}

/** A field may be typed as `Card Cost` or `COST`, and its new name is then typed in the same way. */
function spelledLike(typed: string, from: string, to: string, mayHaveSpaces = false): string {
  if (typed === from) return to;
  const [parts, words] = [typed.split(/[\s_-]+/), to.split('_')];
  const isCapital = (word = ''): boolean => /^\p{Lu}/u.test(word);
  const isUpper = typed.length > 1 && typed === typed.toUpperCase() && isCapital(typed);
  const cased = words.map((word, index) =>
    isUpper
      ? word.toUpperCase()
      : isCapital(parts[Math.min(index, parts.length - 1)])
        ? word.charAt(0).toUpperCase() + word.slice(1)
        : word,
  );
  return cased.join(mayHaveSpaces ? (/[_-]/.exec(typed)?.[0] ?? ' ') : '_');
}
