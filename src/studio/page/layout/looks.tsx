// The inspector's sections on how a thing looks: its lettering, its box, and how it stacks what is in it.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StyleValues } from '../../../sketch/restyle.ts';
import type { Mark, Thing } from '../../../sketch/sketch.ts';
import { PicturePicker } from '../form/pickers.tsx';
import { Toggle } from '../parts/controls.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { familyAsCss, takeFile } from './actions.ts';
import { ColorLine, Swatch } from './color.tsx';
import { Amount, amountOf, Choice, InspectorLine, Locked, Menu, Section, styler } from './controls.tsx';
import { useDesk } from './desk.ts';

const WEIGHTS = [
  ['300', 'Light'],
  ['400', 'Regular'],
  ['500', 'Medium'],
  ['600', 'Semibold'],
  ['700', 'Bold'],
  ['800', 'Heavy'],
  ['900', 'Black'],
] as const;
const OUTLINES: Readonly<Record<string, string>> = {
  Triangle: '50% 0, 100% 100%, 0 100%',
  Diamond: '50% 0, 100% 50%, 50% 100%, 0 50%',
  Hexagon: '25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%, 0 50%',
  Shield: '0 0, 100% 0, 100% 65%, 50% 100%, 0 65%',
  Banner: '0 0, 100% 0, 94% 50%, 100% 100%, 0 100%, 6% 50%',
  Star: '50% 0, 63% 34%, 100% 38%, 72% 62%, 81% 100%, 50% 79%, 19% 100%, 28% 62%, 0 38%, 37% 34%',
};

/** CSS has several words for each place. */
function placeIn(value = ''): string {
  return /center/.test(value)
    ? 'center'
    : /end|right/.test(value)
      ? 'end'
      : /^space|^justify/.test(value)
        ? value
        : 'start';
}

function MarkToggle({
  thing,
  mark,
  label,
  value = '',
}: {
  thing: Thing;
  mark: Mark;
  label: string;
  value?: string;
}): VNode {
  const desk = useDesk();
  return (
    <Toggle
      label={label}
      value={thing.marks[mark] !== undefined}
      onChange={(isOn) => desk.edit({ action: 'mark', thing: thing.id, mark, value: isOn ? value : null })}
    />
  );
}

function ShadowLines({ thing, property, name }: { thing: Thing; property: string; name: string }): VNode {
  const style = styler(useDesk(), thing);
  const parts = (thing.style[property] ?? 'none').split(' ');
  const set = (at: number, part: string): void => style({ [property]: parts.with(at, part).join(' ') });
  return (
    <>
      <InspectorLine label="Shadow">
        <Toggle
          label={name}
          value={parts.length > 1}
          onChange={(isOn) => style({ [property]: isOn ? '0.3mm 0.3mm 0 #00000080' : null })}
        />
        {parts[3] && (
          <Swatch
            label={`${name} colour`}
            value={parts[3]}
            hasDigits={false}
            onChange={(color) => set(3, color + (parts[3]?.slice(7) ?? ''))}
          />
        )}
      </InspectorLine>
      {parts.length > 1 && (
        <div class="amounts three">
          {['X', 'Y', 'Blur'].map((short, at) => (
            <Amount
              key={short}
              label={`${name} ${short}`}
              short={short}
              step={0.1}
              least={at === 2 ? 0 : undefined}
              value={Number.parseFloat(parts[at] ?? '0')}
              onChange={(amount) => set(at, `${amount}mm`)}
            />
          ))}
        </div>
      )}
    </>
  );
}

export function LetteringSettings({ thing, fonts }: { thing: Thing; fonts: readonly string[] }): VNode {
  const desk = useDesk();
  const style = styler(desk, thing);
  const { style: now, marks, kind, id } = thing;
  const isFlex = now.display?.includes('flex');
  const isRow = isFlex && now['flex-direction']?.startsWith('row');
  const [across, down] = isRow
    ? ['justify-content', 'align-items']
    : isFlex
      ? ['align-items', 'justify-content']
      : ['text-align', 'align-content'];
  const [isItalic, isCapitals] = [now['font-style'] === 'italic', now['text-transform'] === 'uppercase'];
  const outline = amountOf(thing, '-webkit-text-stroke-width');
  const sized = thing.ties['font-size'];
  const isFilled = !isRow && /normal|stretch/.test(now[across] ?? '');
  function align(place: string): void {
    style({
      'text-align': { start: 'left', end: 'right' }[place] ?? place,
      ...(isFlex && !isFilled && { [across]: place }),
    });
  }
  function setOutline(width: number): void {
    const first = {
      '-webkit-text-stroke': `${width}mm ${/^#[c-f]/.test(now.color ?? '') ? '#000000' : '#ffffff'}`,
      'paint-order': 'stroke',
    };
    style(
      width === 0
        ? { '-webkit-text-stroke': null, 'paint-order': null }
        : outline
          ? { '-webkit-text-stroke-width': `${width}mm` }
          : first,
    );
  }
  return (
    <Section title={kind === 'text' ? 'Lettering' : 'Lettering inside'}>
      <div class="pair">
        <Menu
          label="Font"
          value={now['font-family'] ?? ''}
          choices={fonts.map((family) => [family, family])}
          onChange={(family) => style({ 'font-family': familyAsCss(family) })}
        />
        <label class="button" title="A TTF, OTF or WOFF file">
          Add font…
          <input
            class="unseen"
            type="file"
            accept=".ttf,.otf,.woff,.woff2,.ttc"
            onChange={({ currentTarget: { files } }) => files?.[0] && takeFile(desk, files[0], thing)}
          />
        </label>
      </div>
      {sized?.typed.includes('{{') && (
        <Locked lock={{ reason: 'the template works out its size', place: sized.place }} />
      )}
      <div class="amounts">
        <Menu
          label="Weight"
          value={now['font-weight'] ?? '400'}
          choices={WEIGHTS}
          onChange={(weight) => style({ 'font-weight': weight })}
        />
        {!sized?.typed.includes('{{') && (
          <Amount
            label="Size"
            unit="pt"
            least={1}
            most={999}
            value={amountOf(thing, 'font-size')}
            onChange={(size) => style({ 'font-size': `${size}pt` })}
          />
        )}
        <Amount
          label="Line spacing"
          short="Lines"
          unit="×"
          step={0.05}
          least={0.5}
          most={5}
          value={amountOf(thing, 'line-height')}
          onChange={(share) => style({ 'line-height': `${share}` })}
        />
        <Amount
          label="Letter spacing"
          short="Letters"
          unit="mm"
          step={0.05}
          value={amountOf(thing, 'letter-spacing')}
          onChange={(gap) => style({ 'letter-spacing': `${gap}mm` })}
        />
      </div>
      <div class="buttons">
        {kind === 'text' && (
          <>
            <Choice
              value={placeIn(now[isFilled ? 'text-align' : across])}
              choices={[
                ['start', 'textLeft', 'Words to the left'],
                ['center', 'textCentre', 'Words in the centre'],
                ['end', 'textRight', 'Words to the right'],
              ]}
              onChange={align}
            />
            <Choice
              value={placeIn(now[down])}
              choices={[
                ['start', 'textTop', 'Words at the top'],
                ['center', 'textMiddle', 'Words in the middle'],
                ['end', 'textBottom', 'Words at the bottom'],
              ]}
              onChange={(place) => style({ [down]: place })}
            />
          </>
        )}
        <div class="segments">
          <IconButton
            icon="italic"
            label="Italic"
            isPressed={isItalic}
            onClick={() => style({ 'font-style': isItalic ? 'normal' : 'italic' })}
          />
          <IconButton
            icon="capitals"
            label="Capitals"
            isPressed={isCapitals}
            onClick={() => style({ 'text-transform': isCapitals ? 'none' : 'uppercase' })}
          />
        </div>
      </div>
      <ColorLine label="Colour" name="Text colour" thing={thing} property="color" />
      {kind !== 'face' && (
        <div class="amounts">
          <MarkToggle thing={thing} mark="data-fit" label="Shrink to fit" value="6pt" />
          {marks['data-fit'] !== undefined && (
            <Amount
              label="Smallest size"
              short="Down to"
              unit="pt"
              least={1}
              value={Number.parseFloat(marks['data-fit']) || 6}
              onChange={(size) =>
                desk.edit({ action: 'mark', thing: id, mark: 'data-fit', value: `${size}pt` }, `${id} fit`)
              }
            />
          )}
        </div>
      )}
      {kind === 'text' && (
        <>
          <Toggle
            label="Keep to one line"
            value={now['white-space'] === 'nowrap'}
            onChange={(isOn) => style({ 'white-space': isOn ? 'nowrap' : 'normal' })}
          />
          <InspectorLine label="Outline">
            <Amount
              label="Outline width"
              short=""
              unit="mm"
              step={0.1}
              least={0}
              value={outline}
              onChange={setOutline}
            />
          </InspectorLine>
          {outline > 0 && (
            <ColorLine label="" name="Outline colour" thing={thing} property="-webkit-text-stroke-color" />
          )}
          <ShadowLines thing={thing} property="text-shadow" name="Text shadow" />
        </>
      )}
    </Section>
  );
}

/** A picture behind all that is in a box. On the face it runs into the bleed. */
function GroundPicture({ thing }: { thing: Thing }): VNode {
  const style = styler(useDesk(), thing);
  const [isPicking, setPicking] = useState(false);
  function pick(name: string): void {
    setPicking(false);
    style({ background: `url(${JSON.stringify(name)}) center / cover` });
  }
  return (
    <InspectorLine label="">
      <button type="button" class="button" onClick={() => setPicking(true)}>
        <Icon name="picture" />
        Fill with a picture…
      </button>
      {isPicking && <PicturePicker chosen="" onPick={pick} onClose={() => setPicking(false)} />}
    </InspectorLine>
  );
}

export function BoxSettings({ thing }: { thing: Thing }): VNode {
  const style = styler(useDesk(), thing);
  const { style: now, kind } = thing;
  const border = amountOf(thing, 'border-width');
  const shape = now['clip-path'] !== 'none' ? 'Cut out' : now['border-radius'] === '50%' ? 'Ellipse' : 'Rectangle';
  function setShape(name: string): void {
    const points = OUTLINES[name];
    style({ 'clip-path': points ? `polygon(${points})` : null, 'border-radius': name === 'Ellipse' ? '50%' : null });
  }
  function setBorder(width: number): void {
    style(
      width === 0
        ? { border: null }
        : border
          ? { 'border-width': `${width}mm` }
          : { border: `${width}mm solid #1b2030` },
    );
  }
  return (
    <Section title={kind === 'face' ? 'Ground' : 'Box'}>
      <ColorLine label="Fill" thing={thing} property="background-color" />
      {/face|shape|stack|group/.test(kind) && <GroundPicture thing={thing} />}
      <InspectorLine label="Border">
        <Amount label="Border width" short="" unit="mm" step={0.1} least={0} value={border} onChange={setBorder} />
      </InspectorLine>
      {border > 0 && <ColorLine label="" name="Border colour" thing={thing} property="border-color" />}
      {kind !== 'face' && (
        <>
          <InspectorLine label="Shape">
            <Menu
              label="Shape"
              value={shape}
              choices={['Rectangle', 'Ellipse', ...Object.keys(OUTLINES)].map((name) => [name, name])}
              onChange={setShape}
            />
            {shape === 'Rectangle' && (
              <Amount
                label="Corner radius"
                short="◜"
                unit="mm"
                least={0}
                value={amountOf(thing, 'border-radius')}
                onChange={(radius) => style({ 'border-radius': radius ? `${radius}mm` : null })}
              />
            )}
          </InspectorLine>
          <ShadowLines thing={thing} property="box-shadow" name="Box shadow" />
          <div class="amounts">
            <Amount
              label="Padding"
              unit="mm"
              least={0}
              value={amountOf(thing, 'padding')}
              onChange={(gap) => style({ padding: gap ? `${gap}mm` : null })}
            />
            <Amount
              label="Opacity"
              unit="%"
              step={5}
              least={0}
              most={100}
              value={100 * amountOf(thing, 'opacity')}
              onChange={(share) => style({ opacity: share === 100 ? null : `${share / 100}` })}
            />
          </div>
          <MarkToggle thing={thing} mark="data-bleed" label="Bleed where it meets the cut" />
          <MarkToggle thing={thing} mark="data-decor" label="Decoration: may be covered or cropped" />
        </>
      )}
    </Section>
  );
}

export function Stacking({ thing }: { thing: Thing }): VNode {
  const desk = useDesk();
  const style = styler(desk, thing);
  const { style: now, kind, id, locks } = thing;
  const isRow = now['flex-direction']?.startsWith('row');
  const words = (isAcross?: boolean): [string, string][] => [
    ['start', isAcross ? 'Left' : 'Top'],
    ['center', isAcross ? 'Centre' : 'Middle'],
    ['end', isAcross ? 'Right' : 'Bottom'],
  ];
  const along = (
    <Menu
      label={isRow ? 'Across' : 'Down'}
      value={placeIn(now['justify-content'])}
      choices={[...words(isRow), ['space-between', 'Spread out']]}
      onChange={(place) => style({ 'justify-content': place })}
    />
  );
  const isStretched = /normal|stretch/.test(now['align-items'] ?? '');
  const athwart = (
    <Menu
      label={isRow ? 'Down' : 'Across'}
      value={isStretched ? 'stretch' : placeIn(now['align-items'])}
      choices={[...words(!isRow), ['stretch', 'Fill']]}
      onChange={(place) => style({ 'align-items': place })}
    />
  );
  const wrap: (isOn: boolean) => StyleValues = (isOn) => ({ 'flex-wrap': isOn ? 'wrap' : 'nowrap' });
  return (
    <Section title={kind === 'pips' ? 'Spacing' : 'Stack'}>
      <div class="pair">
        <Choice
          value={isRow ? 'row' : 'column'}
          choices={[
            ['row', 'stack', 'In a row'],
            ['column', 'column', 'In a column'],
          ]}
          onChange={(direction) => style({ 'flex-direction': direction })}
        />
        <Amount
          label="Gap"
          unit="mm"
          least={0}
          value={amountOf(thing, 'gap')}
          onChange={(gap) => style({ gap: `${gap}mm` })}
        />
        {kind === 'stack' && !locks.order && (
          <button type="button" class="button" onClick={() => desk.edit({ action: 'unstack', thing: id })}>
            Unstack
          </button>
        )}
      </div>
      <InspectorLine label="Line up">
        {isRow ? along : athwart}
        {isRow ? athwart : along}
      </InspectorLine>
      <Toggle label="Wrap when full" value={now['flex-wrap'] !== 'nowrap'} onChange={(isOn) => style(wrap(isOn))} />
    </Section>
  );
}
