import type { Command, CommanderError } from 'commander';

interface Explanation {
  readonly message: string;
  readonly hint: string;
}

/** What people try first, and how cutsheet says it. */
const COMMAND_GUESSES = new Map([
  ['print', 'build'],
  ['pdf', 'build'],
  ['make', 'build'],
  ['new', 'init'],
  ['create', 'init'],
  ['edit', 'studio'],
  ['open', 'studio'],
  ['preview', 'studio'],
  ['validate', 'check'],
]);
const OPTION_GUESSES = new Map([
  ['--letter', '--paper letter'],
  ['--a4', '--paper a4'],
  ['--fold', '--backs fold'],
  ['--duplex', '--backs duplex-long'],
  ['--no-backs', '--backs none'],
  ['--low-ink', '--ink low'],
  ['--output', '--out'],
  ['-o', '--out'],
]);

/** Rewords a fault in the command line. Commander's is `error: MESSAGE`, with any suggestion on a second line. */
export function explainUsage(error: CommanderError, program: Command, args: readonly string[]): Explanation {
  const [first = '', second = ''] = error.message.replace(/^error: /, '').split('\n');
  const message = first.replace(/'([^']*)'/g, '`$1`');
  const subject = /'([^']*)'/.exec(first)?.[1] ?? '';
  const { command, typed } = commandIn(args, program);
  const optionCalled = (flag: string): Command['options'][number] | undefined =>
    command.options.find(({ long }) => long === flag.split(' ')[0]);
  const help = `see \`${typed} --help\``;
  const form = `write \`${typed} ${command.usage().replace('[options] ', '')}\``;
  const suggested = /^\(Did (.*)\)$/.exec(second)?.[1];
  const withGuess = (guess: string | undefined): Explanation => ({
    message,
    hint: guess ? `did you mean \`${guess}\`?` : suggested ? `did ${suggested}` : help,
  });

  switch (error.code) {
    case 'commander.unknownCommand':
      return withGuess(command === program ? COMMAND_GUESSES.get(subject) : undefined);
    case 'commander.unknownOption': {
      const guess = OPTION_GUESSES.get(subject);
      return withGuess(guess && optionCalled(guess) && guess);
    }
    case 'commander.optionMissingArgument': {
      const option = optionCalled(subject);
      return option
        ? { message: `\`${option.long}\` needs a value`, hint: `write \`${option.flags}\`: ${option.description}` }
        : { message, hint: help };
    }
    case 'commander.missingArgument':
      return { message: `\`${typed}\` needs \`<${subject}>\``, hint: `${form}; ${help}` };
    case 'commander.excessArguments':
      return {
        message: `\`${typed}\` did not expect \`${command.args[command.registeredArguments.length]}\``,
        hint: `put quotes around anything that holds spaces; ${help}`,
      };
    case 'commander.invalidArgument': {
      const [, value, advice] = /'([^']*)' is invalid(?: for argument '[^']*')?\. (.*)\.$/.exec(first) ?? [];
      if (value === undefined || advice === undefined) return { message, hint: help };
      return { message: `\`${value}\` cannot be used here`, hint: advice.charAt(0).toLowerCase() + advice.slice(1) };
    }
    default:
      return withGuess(undefined);
  }
}

/** The innermost command that the line names, such as `cutsheet deck check`. */
function commandIn(args: readonly string[], outer: Command, typed = outer.name()): { command: Command; typed: string } {
  const inner = outer.commands.find((command) => command.name() === args[0]);
  return inner ? commandIn(args.slice(1), inner, `${typed} ${inner.name()}`) : { command: outer, typed };
}
