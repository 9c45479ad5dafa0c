import type { Problems } from '../../diagnostics/problems.ts';
import { type Origin, SLOT_MARK, SLOT_START, type Slot } from '../template/output.ts';

/** Some of a template's output, cut into its own text and the slots that stand in it. */
export function splitAtSlots(text: string, slots: readonly Slot[]): (string | Slot)[] {
  if (!text.includes(SLOT_START)) return [text];
  const parts = text.split(SLOT_MARK).map((part, index) => (index % 2 === 0 ? part : (slots[Number(part)] ?? '')));
  return parts.filter((part) => part !== '');
}

/** An attribute or a CSS value with its data in place. */
export function fillSlots(
  text: string,
  slots: readonly Slot[],
  problems: Problems,
): { value: string; inserted: string[]; origin?: Origin } {
  const inserted: string[] = [];
  let value = '';
  let origin: Origin | undefined;
  for (const part of splitAtSlots(text, slots)) {
    if (typeof part === 'string') value += part;
    else if (part.kind === 'text') {
      value += part.text;
      inserted.push(part.text);
      origin ??= part.origin;
    } else {
      problems.error(
        'html-misplaced',
        part.span,
        'this helper draws something, so it cannot stand inside a tag or a style',
        {
          hint: 'use the plain field there, as in `src="{{art}}"` or `url({{art}})`',
        },
      );
    }
  }
  return { value: value.trim(), inserted, origin };
}
