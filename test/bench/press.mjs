// Press files of 1,000 vector cards, against the ordinary build of the same cards.
import { join } from 'node:path';
import { cardsOf, PLAIN, writeGame } from './deck.mjs';
import { cutsheet, sideBySide } from './measure.mjs';
import { figure, printTargets, target } from './report.mjs';

/** PDF/X-1a must flatten every one of these. */
const TRANSLUCENT = `${PLAIN}
  .cost { background: rgba(255, 255, 255, 0.6); box-shadow: 0 0.3mm 1mm #0008; }
  .text { background: rgba(0, 0, 0, 0.08); }`;

export function measure(work) {
  for (const [name, css] of Object.entries({ opaque: PLAIN, translucent: TRANSLUCENT })) {
    const game = writeGame(join(work, `press-${name}`), cardsOf(1000), undefined, css);
    const exporting = (service) => cutsheet(game, 'export', 'pages', '--for', service, '--out', service, '--no-cache');
    const build = cutsheet(game, 'build', '--out', 'kit', '--no-cache');
    const runs = sideBySide({ build, dtc: exporting('dtc'), factory: exporting('factory') }, 3);
    printTargets(
      `Press files of 1,000 ${name} vector cards`,
      ['dtc', 'factory'].flatMap((service) => {
        const { seconds, mebibytes } = runs[service];
        return [
          target(`\`--for ${service}\` (${figure(seconds, 's')}), against a build`, seconds / runs.build.seconds, '×', {
            most: 3,
          }),
          target(`\`--for ${service}\`, peak memory`, mebibytes, 'MiB', { most: 700 }),
        ];
      }),
    );
  }
}
