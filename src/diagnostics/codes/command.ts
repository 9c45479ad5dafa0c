export const COMMAND_CODES = {
  'game-not-found': 'The GAME on the command line is not a game folder, a data file or a bundled game.',
  'limit-exceeded': 'An input is beyond one of the [limits](limits.md). The message names which.',
  'option-invalid':
    'An argument or option on the command line is unknown, missing, or has a value that cannot be used.',
  'option-conflict': 'Two options cannot be used together. The hint says what would work.',
  'output-unwritable': 'The output could not be written: a full or read-only disk, or a file held open by a viewer.',
  'output-busy': 'Another run of cutsheet is writing to the same folder.',
  'output-occupied':
    'Writing would replace [a file that is not cutsheet’s](commands.md#your-own-files), or that you have changed.',
  'output-stale': 'A file of an earlier run is out of date. It is not removed, because you have changed it.',
  'output-shared': 'Two commands write a file of the same name to one folder, and the later has replaced it.',
  'port-unavailable': 'The studio cannot listen on its port: another program has it, or the system refused.',
  'internal-error': 'A bug in cutsheet. Set `CUTSHEET_DEBUG=1` to see where, and please report it.',
} as const;
