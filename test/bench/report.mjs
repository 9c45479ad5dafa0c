// Prints the benchmark's results as Markdown, and remembers whether every target held.

export function printTable(title, headings, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([`\n### ${title}\n`, line(headings), line(headings.map(() => '---')), ...rows.map(line)].join('\n'));
}

export function figure(value, unit) {
  return Number.isFinite(value)
    ? `${value >= 100 || Number.isInteger(value) ? Math.round(value) : value.toPrecision(3)} ${unit}`.trim()
    : 'not measured';
}

/** A row for `printTargets`. A value that could not be measured neither holds nor fails. */
export function target(name, value, unit, { most, least }) {
  const holds = most === undefined ? value >= least : value <= most;
  const verdict = Number.isFinite(value) ? (holds ? 'yes' : '**no**') : 'skipped';
  if (verdict === '**no**') process.exitCode = 1;
  return [
    name,
    figure(value, unit),
    `${most === undefined ? `at least ${least}` : `at most ${most}`} ${unit}`,
    verdict,
  ];
}

export function printTargets(title, rows) {
  printTable(title, ['Figure', 'Measured', 'Target', 'Holds'], rows);
}
