import type { VNode } from 'preact';
import { PAPER_SIZES } from '../../../units/sizes.ts';
import { BACKS } from '../parts/advice.ts';
import { type Choices, Select, TextInput } from '../parts/controls.tsx';
import type { PrintChoices } from '../state/printing.ts';
import { useSession } from '../state/session.ts';
import { nameOfLanguage } from './languages.tsx';

const OTHER = 'other';
const PAPERS: Choices = [...PAPER_SIZES.keys()].map((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]);
const BLEEDS: Choices = [
  ['0mm', 'None: shared cuts'],
  ['1mm', '1 mm'],
  ['2mm', '2 mm'],
  ['3mm', '3 mm'],
  ['1/8in', '⅛ in'],
];
const INKS: Choices = [
  ['full', 'Full colour'],
  ['light-backs', 'Low ink on backs'],
  ['low', 'Low ink'],
];
const DPIS: Choices = [
  ['150', 'Draft: 150 dpi'],
  ['300', 'Smaller file: 300 dpi'],
  ['600', 'Fine: 600 dpi'],
  ['full', 'Every pixel'],
];

export function PrintSettingsForm({ chosen, options, choose, reset }: PrintChoices): VNode {
  const { snapshot, goTo } = useSession();
  const { print, translations } = snapshot;
  const { paper, backs = print.backs, backOffset = '' } = chosen;
  const isTyped = paper !== undefined && !PAPER_SIZES.has(paper);
  /** The first choice sends no option, so the game's own value is used to the last digit. */
  function menu(label: string, key: keyof typeof print, choices: Choices, value = `${chosen[key] ?? ''}`): VNode {
    const own = choices.find(([choice]) => choice === print[key].replace(' ', ''))?.[1] ?? print[key];
    return (
      <Select
        label={label}
        value={value}
        choices={[['', `${own} (default)`], ...choices]}
        onChange={(picked) => choose({ [key]: picked === OTHER ? '200x280mm' : picked || undefined })}
      />
    );
  }
  return (
    <>
      {translations.length > 0 && (
        <Select
          label="Language"
          value={options.lang ?? ''}
          choices={[
            ['', 'As written'],
            ...translations.map(({ language }) => [language, nameOfLanguage(language)] as const),
          ]}
          onChange={(printedIn) => goTo({ printedIn })}
        />
      )}
      {menu('Paper', 'paper', [...PAPERS, [OTHER, 'Another size']], isTyped ? OTHER : paper)}
      {isTyped && <TextInput label="Paper size" value={paper} onChange={(value) => choose({ paper: value })} />}
      {menu('Backs', 'backs', [...BACKS])}
      {backs.startsWith('duplex') && (
        <TextInput
          label="Back offset"
          value={backOffset}
          hint="None, or such as 1.5mm,-2mm"
          onChange={(value) => choose({ backOffset: value || undefined })}
        />
      )}
      {menu('Bleed', 'bleed', BLEEDS)}
      {menu('Ink', 'ink', INKS)}
      {menu('Pictures', 'dpi', DPIS)}
      {Object.keys(chosen).some((key) => key in print) && (
        <button type="button" class="link" onClick={reset}>
          Use the game’s settings
        </button>
      )}
    </>
  );
}
