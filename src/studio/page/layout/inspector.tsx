import type { VNode } from 'preact';
import type { Box } from '../../../drawing/drawing.ts';
import type { Thing } from '../../../sketch/sketch.ts';
import type { Drawn } from '../../layout-api.ts';
import { Toggle } from '../parts/controls.tsx';
import { Icon, IconButton, type IconName } from '../parts/icon.tsx';
import { movablesOf, onSelection, reordering, stackSelection } from './actions.ts';
import { Swatch, ValueColors } from './color.tsx';
import { IconContent, PictureContent, Showing, TextContent } from './contents.tsx';
import { Amount, InspectorLine, Locked, Section, styler } from './controls.tsx';
import { useDesk } from './desk.ts';
import { aligned, boundsOf, type Framed, isFramed, pictureIn, rounded, spread } from './geometry.ts';
import { safeBoxOf } from './gestures.ts';
import { iconOf } from './layers.tsx';
import { BoxSettings, LetteringSettings, Stacking } from './looks.tsx';

const ALIGNMENTS: readonly (readonly [IconName, string, 0 | 1, number])[] = [
  ['alignLeft', 'Align left', 0, 0],
  ['alignCentre', 'Align centre', 0, 0.5],
  ['alignRight', 'Align right', 0, 1],
  ['alignTop', 'Align top', 1, 0],
  ['alignMiddle', 'Align middle', 1, 0.5],
  ['alignBottom', 'Align bottom', 1, 1],
];
const MEASURES = [
  ['x', 'X', 'From the left'],
  ['y', 'Y', 'From the top'],
  ['width', 'W', 'Width'],
  ['height', 'H', 'Height'],
] as const;

/** The settings of what is selected, or else of the face. */
export function Inspector({ drawn }: { drawn: Drawn }): VNode {
  const desk = useDesk();
  const [thing = desk.things[0], other] = desk.selected;
  if (!thing) return <aside class="inspector" />;
  const { kind, locks, frame, style, outlines, place } = thing;
  const props = { thing, columns: drawn.columns };
  const picture = kind === 'picture' ? thing : pictureIn(desk.things, thing);
  const hasWords =
    kind === 'text' || desk.things.some((inner) => inner.kind === 'text' && desk.around(inner).includes(thing));
  const isOrdered = thing.parent && desk.selected.every((each) => !each.locks.order);
  return (
    <aside class="inspector" aria-label="Settings" data-logged>
      <header>
        <Icon name={other ? 'group' : iconOf(thing)} />
        <h2 class="name" aria-live="polite">
          {other ? `${desk.selected.length} things` : thing.name}
        </h2>
        <IconButton icon="code" label="Show its code" onClick={() => desk.showCode(place)} />
        {thing.parent && (
          <IconButton
            icon="copy"
            label="Duplicate"
            disabled={!isOrdered}
            onClick={() => onSelection(desk, 'duplicate')}
          />
        )}
        {thing.parent && (
          <IconButton
            icon="trash"
            label="Delete"
            disabled={!isOrdered}
            isOnce
            onClick={() => onSelection(desk, 'remove')}
          />
        )}
      </header>
      <div class="inspector-body">
        {locks.all && <Locked lock={locks.all} />}
        {!other && place.file !== drawn.sketch.file && !locks.all && (
          <p class="help aside-note">
            Part of <code>{place.file}</code>, which other faces may use too.
          </p>
        )}
        {!other && outlines.length > 1 && style.display !== 'inline' && (
          <p class="help aside-note">It is drawn {outlines.length} times, and a change goes to each.</p>
        )}
        <fieldset key={thing.id} disabled={!!locks.all || desk.isStale}>
          {other && <Several />}
          {!other && thing.parent && isFramed(thing) && <Position thing={thing} />}
          {!other && frame && kind === 'text' && <TextContent {...props} />}
          {!other && picture?.frame && <PictureContent {...props} thing={picture} />}
          {!other && frame && (kind === 'icon' || kind === 'pips') && <IconContent {...props} />}
          {!other && kind === 'drawing' && locks.content && <Locked lock={locks.content} />}
          {!other && /stack|pips|face/.test(kind) && style.display?.includes('flex') && !picture && (
            <Stacking thing={thing} />
          )}
          {frame && kind === 'text' && <LetteringSettings thing={thing} fonts={drawn.fonts} />}
          {frame && <BoxSettings thing={thing} />}
          {kind === 'face' && <NamedColors drawn={drawn} />}
          {frame && hasWords && kind !== 'text' && <LetteringSettings thing={thing} fonts={drawn.fonts} />}
          {!other && thing.parent && <Showing {...props} />}
        </fieldset>
      </div>
    </aside>
  );
}

/** One thing lines up with the box that it is in, or else the safe zone. Several line up with each other. */
function Alignment(): VNode {
  const desk = useDesk();
  function target(): Box {
    const things = movablesOf(desk);
    const outer = desk.thing(things[0]?.parent);
    if (things.length > 1) return boundsOf(things.map(({ frame }) => frame));
    return outer?.parent && outer.frame ? boundsOf([outer.frame]) : safeBoxOf(desk);
  }
  const count = movablesOf(desk).length;
  return (
    <div class="buttons">
      {ALIGNMENTS.map(([icon, label, axis, share]) => (
        <IconButton
          key={icon}
          icon={icon}
          label={label}
          disabled={count === 0}
          onClick={() => desk.edit(() => aligned(movablesOf(desk), target(), axis, share))}
        />
      ))}
      <IconButton
        icon="spreadAcross"
        label="Space evenly across"
        disabled={count < 3}
        onClick={() => desk.edit(() => spread(movablesOf(desk), 0))}
      />
      <IconButton
        icon="spreadDown"
        label="Space evenly down"
        disabled={count < 3}
        onClick={() => desk.edit(() => spread(movablesOf(desk), 1))}
      />
    </div>
  );
}

function Several(): VNode {
  const desk = useDesk();
  return (
    <Section title="Arrange">
      <Alignment />
      <div class="amounts">
        <button type="button" class="button" onClick={() => stackSelection(desk, 'row')}>
          <Icon name="stack" />
          Stack in a row
        </button>
        <button type="button" class="button" onClick={() => stackSelection(desk, 'column')}>
          <Icon name="column" />
          In a column
        </button>
      </div>
      <p class="help">In a stack, a long text pushes its neighbours aside.</p>
    </Section>
  );
}

function Position({ thing }: { thing: Framed }): VNode {
  const desk = useDesk();
  const { id, frame, isFree, locks, style } = thing;
  const outer = desk.thing(thing.parent) as Thing;
  const isStacked = !isFree && outer.style.display?.includes('flex');
  const size = isStacked && outer.style['flex-direction']?.startsWith('row') ? 'width' : 'height';
  const order = (by: -1 | 1, label: string): VNode => (
    <IconButton
      icon={by < 0 ? 'up' : 'down'}
      label={label}
      disabled={reordering(desk, by).length === 0}
      onClick={() => desk.edit(() => reordering(desk, by))}
    />
  );
  if (locks.box) return <Section title="Position">{<Locked lock={locks.box} />}</Section>;
  return (
    <Section title="Position">
      <Alignment />
      <div class="amounts">
        {MEASURES.map(([key, short, label]) => (
          <Amount
            key={key}
            label={label}
            short={short}
            unit="mm"
            least={key.length > 1 ? 0.1 : undefined}
            value={rounded(frame[key], 0.01)}
            onChange={(amount) => desk.edit({ action: 'place', thing: id, box: { [key]: amount } }, `${id} ${key}`)}
          />
        ))}
        <Amount
          label="Angle"
          unit="°"
          step={1}
          least={-360}
          most={360}
          value={frame.angle}
          onChange={(angle) => desk.edit({ action: 'rotate', thing: id, angle }, `${id} angle`)}
        />
        <div class="order">
          <span aria-hidden="true">{isFree ? 'Layer' : 'Order'}</span>
          {order(-1, isFree ? 'Send backward' : 'Move earlier')}
          {order(1, isFree ? 'Bring forward' : 'Move later')}
        </div>
      </div>
      {(outer.parent ||
        !isFree ||
        desk.things.some((each) => each.parent === outer.id && each.frame && !each.isFree)) && (
        <Toggle
          label="In line: neighbours make room for it"
          value={!isFree}
          onChange={(isOn) => desk.edit({ action: 'free', thing: id, isFree: !isOn })}
        />
      )}
      {isStacked && (
        <InspectorLine label={size === 'width' ? 'Width' : 'Height'}>
          <div class="segments wide">
            {(
              [
                [
                  'Fixed',
                  style['flex-grow'] === '0' && style[size] === 'set',
                  { flex: 'none', [size]: `${rounded(frame[size], 0.1)}mm` },
                ],
                ['Snug', style['flex-grow'] === '0' && style[size] !== 'set', { flex: null, [size]: null }],
                ['Fill', style['flex-grow'] !== '0', { flex: '1', [size]: null }],
              ] as const
            ).map(([label, isPressed, set]) => (
              <button type="button" key={label} aria-pressed={isPressed} onClick={() => styler(desk, thing)(set)}>
                {label}
              </button>
            ))}
          </div>
        </InspectorLine>
      )}
    </Section>
  );
}

/** The colours that several things share. */
function NamedColors({ drawn: { sketch, columns } }: { drawn: Drawn }): VNode | null {
  const desk = useDesk();
  const variables = sketch.variables.filter(({ field, colors }) => colors || !field);
  if (variables.length === 0) return null;
  return (
    <Section title="Shared colours">
      {variables.map((variable) => {
        const { name, field, color } = variable;
        const label = name
          .slice(2)
          .replaceAll('-', ' ')
          .replace(/^./, (letter) => letter.toUpperCase());
        return field ? (
          <div class="content" key={name}>
            <p class="help">By {columns.find(({ key }) => key === field)?.label.toLowerCase() ?? field}</p>
            <ValueColors variable={variable} />
          </div>
        ) : (
          <InspectorLine key={name} label={label}>
            <Swatch
              label={`${label} colour`}
              value={color}
              onChange={(chosen) => desk.edit({ action: 'recolor', variable: name, color: chosen }, name)}
            />
          </InspectorLine>
        );
      })}
    </Section>
  );
}
