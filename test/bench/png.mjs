// PNG export, on one core and on two.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { cardsOf, writeGame } from './deck.mjs';
import { cutsheet, findProgram, runOnce, sideBySide } from './measure.mjs';
import { figure, printTargets, target } from './report.mjs';

export function measure(work) {
  const command = cutsheet(writeGame(join(work, 'png-export'), cardsOf(1000)), 'export', 'png', '--out', 'png');
  const taskset = availableParallelism() > 1 ? findProgram('taskset') : undefined;
  const onCores = (cores) => taskset && { ...command, argv: [taskset, '-c', cores, ...command.argv] };
  const cold = runOnce(command);
  const { one, two } = sideBySide({ one: onCores('0'), two: onCores('0,1') }, 1);
  printTargets('PNG export of 1,000 faces', [
    target('Peak memory of any one process, cold', cold.mebibytes, 'MiB', { most: 600 }),
    target(
      `Speed on two cores (${figure(two?.seconds, 's')}, faces cached), against one`,
      one?.seconds / two?.seconds,
      '×',
      { least: 1.5 },
    ),
  ]);
}
