// Writes a face as the HTML and CSS that Chromium is given: the template's own elements and rules, with the row's
// data filled in, on top of a stylesheet that says where cutsheet starts from.
import { vi } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { escapeXml } from '../../../src/drawing/svg/tree.ts';
import { artName } from '../../../src/face/css/resolver.ts';
import { fillSlots } from '../../../src/face/html/slots.ts';
import { ComputedStyles } from '../../../src/face/style/computed.ts';
import { toSvg } from '../../../src/output/svg/write.ts';

/** The defaults that docs/templates.md describes. */
const DEFAULTS = `@layer defaults {
  *, ::before, ::after { box-sizing: border-box; unicode-bidi: normal; }
  [dir] { unicode-bidi: isolate; }
  p, h1, h2, h3, h4, h5, h6, ul, ol, dl, dd, figure, blockquote, pre, hr { margin: 0; }
  ul, ol { padding: 0 0 0 1.3em; }
  h1 { font-size: 1.6em; } h2 { font-size: 1.35em; } h3 { font-size: 1.15em; } h4, h5, h6 { font-size: 1em; }
  b, strong { font-weight: bold; } small { font-size: 0.85em; } sub, sup { font-size: 0.75em; line-height: 0.5; }
  code, kbd, pre { font-family: "Courier Prime"; font-size: 1em; } mark { color: inherit; }
  hr { border: none; border-top: 0.5pt solid; color: inherit; overflow: visible; } table { border-color: currentColor; }
  bullet { display: list-item; margin-inline-start: 0.8em; }
  img { overflow: visible; overflow: clip; }
  .outermost { font: 9pt/1.25 "Source Sans 3", "DejaVu Sans"; color: black; text-rendering: geometricPrecision; }
}`;

/** What each element was styled from. */
const contexts = new WeakMap();

export function watchStyling() {
  const { of } = ComputedStyles.prototype;
  return vi.spyOn(ComputedStyles.prototype, 'of').mockImplementation(function (element, outer, context) {
    const computed = of.call(this, element, outer, context);
    contexts.set(element, { ...context, computed });
    return computed;
  });
}

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export async function htmlOf({ face, trim }, fontSizes, assets) {
  const { rules, slots, resolver } = contexts.get(face.root.element);
  const filled = (text) => fillSlots(text, slots, new Problems()).value;
  // Each picture stands as its number until it has been drawn.
  const svgs = [];
  const address = (drawing, color?) => `picture-${svgs.push(toSvg(drawing, assets, { color })) - 1}-here`;
  const added = [];

  function css({ property, value, isImportant, span }) {
    if (property === '') return filled(value);
    const name = filled(property);
    let text = filled(value).replace(/(?<=\d)v(w|h|min|max)\b/g, (unit) => unit.replace('v', 'cq'));
    if (text.includes('url(')) {
      const { art = [] } = resolver.resolve(name, { value: filled(value) }, span) ?? {};
      const left = [...art];
      text = text.replace(/url\([^)]*\)/g, () => `url(${address(face.art.get(artName(left.shift())).value)})`);
    }
    if (/^font(-family)?$/.test(name) && !/inherit|initial/.test(text)) text += ', "Source Sans 3", "DejaVu Sans"';
    const kept = name === 'font' && !text.includes('/') ? ';line-height:inherit' : '';
    return `${name}:${text}${isImportant ? '!important' : ''}${kept}`;
  }

  function write(node) {
    if (!node.element) return `<!--${node.id}-->${node.text.split('\n').map(escapeXml).join('\n')}`;
    const { element, id, art, declared } = node;
    if (element.tag.startsWith('::')) return '';
    const own = contexts.get(element).computed.declared.settings.length;
    const defaults = declared.settings.slice(own).map(([name, value]) => `${kebab(name)}:${value}`);
    if (art && !declared.values.width && !declared.values.height) defaults.push('width:100%;min-width:0');
    const sizes = ['width', 'height'].flatMap((name) => {
      const size = element.attributes.get(name) ?? element.attributes.get('size');
      return art && size ? `${name}:${size.replace(/\d$/, '$&px')}` : [];
    });
    added.push(`[data-id="${id}"]{${[...sizes, ...defaults].join(';')}}`);
    const style = element.declarations.map(css);
    if (fontSizes.has(id)) style.push(`font-size:${fontSizes.get(id)}pt!important`);
    const attributes = new Map([...element.attributes].filter(([name]) => !art || !/^(width|height|src)$/.test(name)));
    attributes
      .set('data-id', id)
      .set('data-tag', art?.kind === 'icon' ? 'icon' : element.tag)
      .set('style', style.join(';'));
    if (id === 0) attributes.set('class', `${attributes.get('class') ?? ''} outermost`);
    if (art) attributes.set('src', address(art.drawing, art.color));
    const tag = art ? 'img' : element.tag;
    const start = `<${tag} ${[...attributes].map(([name, value]) => `${name}="${escapeXml(String(value))}"`).join(' ')}>`;
    return /^(img|br|wbr|hr)$/.test(tag) ? start : `${start}${node.children.map(write).join('')}</${tag}>`;
  }

  const body = write(face.root);
  // Each keeps the specificity of a tag.
  const selectorOf = ({ selector, pseudo = '' }) =>
    selector.replace(':root', '.outermost').replace(/(?<![\w.-])(img|svg)\b/g, 'img:where([data-tag=$1])') + pseudo;
  const sheet = rules.map((rule) => `${selectorOf(rule)}{${rule.declarations.map(css).join(';')}}`);
  const size = `width:${trim.width}pt;height:${trim.height}pt`;
  const root = `${size};position:relative;contain:layout;margin:0;overflow:visible;min-width:0;min-height:0;max-width:none;max-height:none`;
  const addresses = (await Promise.all(svgs)).map(
    (svg) =>
      `data:image/svg+xml;base64,${Buffer.from(svg.replace('<svg ', '<svg preserveAspectRatio="none" ')).toString('base64')}`,
  );
  return `<style>${DEFAULTS}@layer added{${added.join('')}}${sheet.join('\n')}
    .outermost{${root.replaceAll(';', '!important;')}!important}</style>
    <div style="${size};container-type:size;contain:strict;font:9pt/1.25 'Source Sans 3';background:white">${body}</div>`.replace(
    /picture-(\d+)-here/g,
    (_, index) => addresses[index],
  );
}
