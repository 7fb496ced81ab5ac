// Building elements. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const use = (name, style, x = 0, y = 0) => svg("use", { href: `#${name}`, class: style, x, y });

export const rect = (style, x, y, width, height, rx = 0) => svg("rect", { class: style, x, y, width, height, rx });

export const polyline = (style, points) => svg("path", { class: style, d: `M${points.join("L")}` });

export const icon = (...parts) => svg("svg", { class: "icon", viewBox: "0 0 100 100", "aria-hidden": true }, ...parts);

export function label(text, x, y, height) {
  const glyphs = [...text].map((each, i) => use(`glyph-${each.charCodeAt(0)}`, "", 13 * i - 6.5 * text.length + 1.5, -8));
  return svg("g", { class: "label", transform: `translate(${x} ${y}) scale(${height / 16})` }, ...glyphs);
}

// Where a pointer is, in the units of an SVG element's own drawing.
export function pointOf(element, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
  return [x, y];
}

export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
