// What can be done to the selection, from a button or a key alike.
import type { Point } from '../../../drawing/geometry.ts';
import type { LayoutEdit, SketchField, Thing } from '../../../sketch/sketch.ts';
import { base64Of, call, messageOf } from '../client.ts';
import { type Desk, logTexts } from './desk.ts';
import { type Framed, isMovable, moved, moveTo, pictureIn } from './geometry.ts';

const FONT_FILE = /\.(?:[ot]t[fc]|woff2?)$/i;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Without any that another of them carries along. */
export function movablesOf(desk: Desk): Framed[] {
  return desk.selected
    .filter(isMovable)
    .filter((thing) => !desk.around(thing).some(({ id }) => desk.selection.includes(id)));
}

export function onSelection(desk: Desk, action: 'duplicate' | 'remove'): void {
  desk.edit(() => [{ action, things: desk.selection }]);
}

export function stackSelection(desk: Desk, direction?: 'row' | 'column'): void {
  const range = (key: 'x' | 'y'): number => {
    const centres = desk.selected.map(({ frame }) =>
      frame ? frame[key] + frame[key === 'x' ? 'width' : 'height'] / 2 : 0,
    );
    return Math.max(...centres) - Math.min(...centres);
  };
  desk.edit(() => [
    { action: 'stack', things: desk.selection, direction: direction ?? (range('x') >= range('y') ? 'row' : 'column') },
  ]);
}

/** One place earlier or later among its neighbours. Later is further forward. */
export function reordering(desk: Desk, by: -1 | 1): LayoutEdit[] {
  const [thing, other] = desk.selected;
  const siblings = desk.things.filter(({ parent }) => parent === thing?.parent);
  const at = thing ? siblings.indexOf(thing) : -1;
  if (!thing?.parent || other || thing.locks.order || !siblings[at + by]) return [];
  return [{ action: 'put', thing: thing.id, into: thing.parent, before: siblings[by < 0 ? at - 1 : at + 2]?.id }];
}

const pending = new WeakMap<Desk, Record<string, Point>>();

/** Presses that come faster than faces are drawn add up. */
function press(desk: Desk, box: string, [x, y]: Point, edit: (thing: Framed, step: Point) => LayoutEdit): void {
  const steps = pending.get(desk) ?? {};
  const [across, down] = steps[box] ?? [0, 0];
  pending.set(desk, Object.assign(steps, { [box]: [across + x, down + y] }));
  desk.edit(() => {
    const step = steps[box] ?? [0, 0];
    delete steps[box];
    return movablesOf(desk).map((thing) => edit(thing, step));
  }, box);
}

/** The keys that the canvas and the list of layers share. Says whether it was one of them. */
export function obeyShared(desk: Desk, { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  const [first] = desk.selected;
  const chord = `${ctrlKey || metaKey ? '^' : ''}${key.toLowerCase()}`;
  if (chord === '^a')
    desk.select(
      desk.things.filter(({ parent }) => parent === (first?.parent ?? desk.things[0]?.id)).map(({ id }) => id),
    );
  else if (!first?.parent) return false;
  else if (chord === 'delete' || chord === 'backspace') onSelection(desk, 'remove');
  else if (chord === '^d') onSelection(desk, 'duplicate');
  else if (chord === '^g' && shiftKey) desk.edit({ action: 'unstack', thing: first.id });
  else if (chord === '^g') stackSelection(desk);
  else if (chord === '[' || chord === ']') desk.edit(() => reordering(desk, key === '[' ? -1 : 1));
  else if (chord === 'escape') desk.select([first.parent]);
  else return false;
  return true;
}

export function obeyOnCanvas(desk: Desk, event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  const [arrow, length] = [ARROWS[key], shiftKey ? 5 : altKey ? 0.1 : 0.5];
  const box = desk.selection.join();
  if (arrow && (ctrlKey || metaKey)) {
    press(desk, `size ${box}`, [arrow[0] * length, arrow[1] * length], ({ id, frame }, [x, y]) => ({
      action: 'place',
      thing: id,
      box: { width: Math.max(0.5, frame.width + x), height: Math.max(0.5, frame.height + y) },
    }));
  } else if (arrow)
    press(desk, `move ${box}`, [arrow[0] * length, arrow[1] * length], (thing, step) =>
      moveTo(thing, moved(thing.frame, step)),
    );
  else if (key.toLowerCase() === 'r' && !ctrlKey && !metaKey)
    press(desk, `turn ${box}`, [shiftKey ? -15 : 15, 0], ({ id, frame }, [by]) => ({
      action: 'rotate',
      thing: id,
      angle: frame.angle + by,
    }));
  else if (key === 'PageDown' || key === 'PageUp') {
    const at = desk.things.findIndex(({ id }) => id === desk.selection[0]);
    desk.select([desk.things.at((Math.max(at, 0) + (key === 'PageUp' ? -1 : 1)) % desk.things.length)?.id ?? '']);
  } else if (key === 'Enter') editContent();
  else return obeyShared(desk, event);
  return true;
}

export function editContent(): void {
  const box = document.querySelector<HTMLElement>('.inspector [data-content] :is(textarea, select)');
  (document.querySelector<HTMLElement>('.inspector [data-content] textarea') ?? box)?.focus();
}

/** The edit that has a thing show a field, if it is of a kind that can. */
export function binding(desk: Desk, target: Thing | undefined, { key, type }: SketchField): LayoutEdit | undefined {
  const thing = target && (type === 'image' ? (pictureIn(desk.things, target) ?? target) : target);
  if (!thing || thing.locks.all) return undefined;
  const { id, kind } = thing;
  if (type === 'color')
    return {
      action: 'color-by',
      thing: id,
      property: /text|icon|pips/.test(kind) ? 'color' : 'background-color',
      field: key,
    };
  if (type === 'boolean')
    return thing.locks.condition
      ? undefined
      : { action: 'condition', thing: id, condition: { test: 'filled', field: key, value: '' } };
  if (thing.locks.content) return undefined;
  if (kind === 'pips' && type === 'number') return { action: 'show', thing: id, count: { field: key } };
  if (kind === 'text' && type !== 'image') return { action: 'write', thing: id, words: `{${key}}` };
  const fits = kind === 'picture' ? type === 'image' : (kind === 'icon' || kind === 'pips') && type === 'icon';
  return fits ? { action: 'show', thing: id, shows: { field: key } } : undefined;
}

export function addition({ key, type }: SketchField, at?: Point): LayoutEdit {
  return {
    action: 'add',
    kind: type === 'image' ? 'picture' : type === 'icon' ? 'icon' : 'text',
    shows: { field: key },
    at,
  };
}

/** A font goes to the `target` thing, and a picture onto the face. The server checks each before it stores it. */
export async function takeFile(desk: Desk, file: File, target: Thing | undefined, at?: Point): Promise<void> {
  const { notify } = desk.session;
  try {
    const request = { name: file.name, base64: await base64Of(file) };
    if (FONT_FILE.test(file.name)) {
      const { family, texts, problems } = await call('addFont', request);
      if (family === undefined)
        throw new Error(problems.map(({ message, hint }) => (hint ? `${message}: ${hint}` : message)).join('; '));
      logTexts(desk.session, texts);
      await desk.session.flush();
      if (target) await desk.edit({ action: 'style', thing: target.id, set: { 'font-family': familyAsCss(family) } });
      return notify({ text: `Added the font ${family}.` });
    }
    const { name, problems } = await call('addPicture', { ...request, isForDeck: false });
    if (name === undefined) throw new Error(problems.map(({ message }) => message).join('; '));
    await desk.edit({ action: 'add', kind: 'picture', shows: { value: name }, at });
  } catch (error) {
    notify({ text: `${messageOf(error)}.`, isFault: true });
  }
}

export function familyAsCss(family: string): string {
  return /^[a-z]+$/i.test(family) ? family : JSON.stringify(family);
}
