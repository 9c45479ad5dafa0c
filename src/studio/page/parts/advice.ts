// Diagnostics are worded for the command line. Here an option is a menu, and most commands are a view.
const MENUS = new Map([
  ['paper', 'Paper'],
  ['backs', 'Backs'],
  ['back-offset', 'Back offset'],
  ['bleed', 'Bleed'],
  ['ink', 'Ink'],
  ['dpi', 'Pictures'],
  ['one-each', 'One of each'],
  ['only', 'What to print'],
  ['worksheet', 'Sheet'],
]);

export const BACKS = new Map([
  ['duplex-long', 'Two-sided, long edge'],
  ['duplex-short', 'Two-sided, short edge'],
  ['fold', 'Beside the fronts, to fold'],
  ['none', 'No backs'],
]);

const OPTION = /`--([a-z-]+)(?:([ =])([^`]*))?`/g;
/** The studio itself takes these when it starts. */
const AT_START = ['header', 'encoding', 'root'];

export function withMenus(text: string): string {
  return text.replace(OPTION, (whole, name: string, joiner?: string, value?: string) => {
    const menu = MENUS.get(name);
    if (menu === undefined) return AT_START.includes(name) ? `${whole} (when you start the studio)` : whole;
    if (value === undefined) return `“${menu}”`;
    return joiner === '=' ? `\`${value}\`` : `“${menu}: ${BACKS.get(value) ?? value}”`;
  });
}

/** Without the parts that only someone at a terminal could follow. */
export function forStudio(hint: string): string {
  const isOfTerminal = (part: string): boolean =>
    /`(?:cutsheet |--(?:force|out|game|deck|seed|prune|changed-since)\b)/.test(part);
  const clauses = hint.split('; ').map((clause) =>
    clause
      .split(', or ')
      .filter((part) => !isOfTerminal(part))
      .join(', or '),
  );
  return withMenus(clauses.filter(Boolean).join('; '));
}
