import type { VNode } from 'preact';
import { PAPER_SIZES } from '../../../units/sizes.ts';
import { type Choices, Select, TextInput } from '../parts/controls.tsx';
import type { Options } from '../state/printing.ts';

const OTHER = 'other';
const PAPERS: Choices = [...PAPER_SIZES.keys()].map((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]);
const BACKS: Choices = [
  ['duplex-long', 'Two-sided, flip on long edge'],
  ['duplex-short', 'Two-sided, flip on short edge'],
  ['fold', 'Beside the fronts, to fold'],
  ['none', 'No backs'],
];
const BLEEDS: Choices = [
  ['0mm', 'None: shared cuts'],
  ['1mm', '1 mm'],
  ['2mm', '2 mm'],
  ['3mm', '3 mm'],
  ['1/8in', '⅛ in'],
];
const INKS: Choices = [
  ['full', 'Full colour'],
  ['low', 'Low ink'],
];

export function PrintSettings({ options, onChange }: { options: Options; onChange(part: Options): void }): VNode {
  const { paper = '', backs = '', bleed = '', ink = '', backOffset = '' } = options;
  const isNamed = PAPER_SIZES.has(paper);
  const bleeds: Choices = BLEEDS.some(([value]) => value === bleed) ? BLEEDS : [...BLEEDS, [bleed, bleed]];
  return (
    <>
      <Select
        label="Paper"
        value={isNamed ? paper : OTHER}
        choices={[...PAPERS, [OTHER, 'Another size']]}
        onChange={(value) => onChange({ paper: value === OTHER ? '200x280mm' : value })}
      />
      {!isNamed && <TextInput label="Paper size" value={paper} onChange={(value) => onChange({ paper: value })} />}
      <Select
        label="Backs"
        value={backs}
        choices={BACKS}
        onChange={(value) => onChange({ backs: value as Options['backs'], backOffset: undefined })}
      />
      {backs.startsWith('duplex') && (
        <TextInput
          label="Back offset"
          value={backOffset}
          hint="None, or such as 1.5mm,-2mm"
          onChange={(value) => onChange({ backOffset: value || undefined })}
        />
      )}
      <Select label="Bleed" value={bleed} choices={bleeds} onChange={(value) => onChange({ bleed: value })} />
      <Select label="Ink" value={ink} choices={INKS} onChange={(value) => onChange({ ink: value as Options['ink'] })} />
    </>
  );
}
