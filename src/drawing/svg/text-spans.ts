import type { Scope } from './scope.ts';

/** Characters in one style that are placed together. */
export interface TextSpan {
  readonly scope: Scope;
  text: string;
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
}

const POSITIONS = [
  ['x', 'width'],
  ['y', 'height'],
  ['dx', 'width'],
  ['dy', 'height'],
] as const;
const LETTERS_PER_SHAPE = 2;

/** The content of a `<text>`, with its spaces collapsed, cut wherever the style changes or a position is given. */
export function spansOf(scope: Scope): TextSpan[] {
  const word = placedWord(scope);
  if (word) return word;
  const characters: TextSpan[] = [];
  collect(scope, characters);
  const last = characters.at(-1);
  if (last?.text === ' ' && !keepsSpaces(last.scope)) characters.pop();
  const spans: TextSpan[] = [];
  for (const character of characters) {
    const span = spans.at(-1);
    const isPlaced = POSITIONS.some(([name]) => character[name] !== undefined);
    if (span?.scope === character.scope && !isPlaced) span.text += character.text;
    else spans.push(character);
  }
  return spans;
}

/** satori gives each word and space its own element, with a `width` that SVG itself does not have. */
function placedWord(scope: Scope): TextSpan[] | undefined {
  const { attributes, children, content = [] } = scope.element;
  if (attributes.width === undefined || children.length > 0) return undefined;
  const text = content.join('');
  scope.reader.spend(scope.element, text.length / LETTERS_PER_SHAPE);
  return text.trim() === '' ? [] : [{ scope, text, x: scope.length('x', 'width'), y: scope.length('y', 'height') }];
}

function keepsSpaces(scope: Scope): boolean {
  return scope.inherited('xml:space') === 'preserve' || scope.inherited('white-space')?.startsWith('pre') === true;
}

function collect(scope: Scope, characters: TextSpan[]): void {
  refuseUnsupported(scope);
  const start = characters.length;
  const keeps = keepsSpaces(scope);
  for (const part of scope.element.content ?? []) {
    scope.reader.spend(scope.element, typeof part === 'string' ? part.length / LETTERS_PER_SHAPE : 1);
    if (typeof part !== 'string') {
      const child = scope.child(part);
      if (part.content && child.own('display') !== 'none') collect(child, characters);
      continue;
    }
    for (const text of part.replace(/[\t\r\n]/g, ' ')) {
      if (text !== ' ' || keeps || (characters.at(-1)?.text ?? ' ') !== ' ') characters.push({ scope, text });
    }
  }
  for (const [name, axis] of POSITIONS) {
    const values = scope.element.attributes[name]?.trim().split(/[\s,]+/, characters.length - start) ?? [];
    for (const [index, value] of values.entries()) {
      const character = characters[start + index];
      if (character && value !== '') character[name] ??= scope.measure(name, value, axis);
    }
  }
}

function refuseUnsupported(scope: Scope): void {
  const features = {
    'text along a path': scope.element.name === 'textPath',
    'turned letters': /[1-9]/.test(scope.own('rotate') ?? ''),
    'text stretched by `textLength`': scope.own('textLength') !== undefined,
    'vertical text': /^(?:tb|vertical)/.test(scope.inherited('writing-mode') ?? ''),
    'right-to-left text': scope.inherited('direction') === 'rtl',
    'spaced-out words': /[1-9]/.test(scope.inherited('word-spacing') ?? ''),
    '`text-transform`': (scope.inherited('text-transform') ?? 'none') !== 'none',
  };
  for (const [feature, isUsed] of Object.entries(features)) {
    if (isUsed) scope.reader.unsupported(scope.element, feature, 'turn that text into paths');
  }
}
