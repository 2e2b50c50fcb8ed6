/**
 * Renders descriptions of elements into the page. An element that is still wanted is reused, so it keeps its focus,
 * scroll position and typed text. Strings always become text nodes, never HTML.
 *
 * Props are attributes, except for `key` (identity among siblings), `onevent` (a handler), `.name` (a property, set on
 * every render), `style` (an object, since the content security policy forbids the attribute) and `mount` (runs once).
 */

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = "button:not(:disabled, .skip), select, summary, a[href]";

/** @type {WeakMap<Node, {key: string, props: Tussle.Values}>} */
const drawn = new WeakMap();

/**
 * @param {string} tag With classes, as in "button.primary".
 * @param {Tussle.Values} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return {
    tag: name,
    props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null },
    children,
  };
}

/**
 * @param {Element} root
 * @param {Child} content
 */
export function render(root, content) {
  const focused = document.activeElement;
  const trail = root.contains(focused) ? ancestors(focused) : [];
  patchChildren(root, [content]);
  if (trail.length && (document.activeElement !== focused || !focused?.checkVisibility())) refocus(trail);
}

/**
 * @param {Element | null} element
 * @returns {Element[]}
 */
function ancestors(element) {
  return element ? [element, ...ancestors(element.parentElement)] : [];
}

/**
 * Moves the focus from a removed control to the first one in its `data-refocus` group, or else to the nearest one.
 * @param {Element[]} trail
 */
function refocus(trail) {
  const [control, ...around] = trail;
  const places = [control, ...around.filter((each) => each.hasAttribute("data-refocus")), ...around];
  for (const place of places.filter((each) => each.isConnected && each.checkVisibility())) {
    for (const candidate of [place, ...place.querySelectorAll(FOCUSABLE)]) {
      if (candidate instanceof HTMLElement) candidate.focus({ preventScroll: true });
      if (document.activeElement === candidate && candidate !== document.body) return;
    }
  }
}

/**
 * @param {Child[]} children
 * @returns {[string, View | string][]} Each child with its key, which is its position by default.
 */
function keyed(children, path = "") {
  return children.flatMap((child, place) => {
    if (Array.isArray(child)) return keyed(child, `${path}${place}.`);
    if (child === false || child === null || child === undefined || child === "") return [];
    if (typeof child !== "object") return [[`${path}${place}`, String(child)]];
    return [[`${child.tag} ${path}${child.props.key === undefined ? place : `=${child.props.key}`}`, child]];
  });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function patchChildren(parent, children) {
  const wanted = new Map(keyed(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, view] of wanted) {
    const node = kept.get(key) ?? create(parent, view);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, view);
    drawn.set(node, { key, props: typeof view === "string" ? {} : view.props });
  }
}

/**
 * @param {Element} parent
 * @param {View | string} view
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isDrawing = view.tag === "svg" || parent instanceof SVGElement;
  const element = isDrawing ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
  if (typeof view.props.mount === "function") view.props.mount(element);
  return element;
}

/**
 * @param {any} node
 * @param {View | string} view
 */
function patch(node, view) {
  if (typeof view === "string") {
    if (node.data !== view) node.data = view;
    return;
  }
  if (!view.props.mount) patchChildren(node, view.children);
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...view.props })) {
    if (name.startsWith(".") || before[name] !== view.props[name]) setProp(node, name, view.props[name]);
  }
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "mount") return;
  if (name.startsWith(".")) {
    if (element[name.slice(1)] !== value) element[name.slice(1)] = value;
  } else if (name.startsWith("on")) element[name] = value;
  else if (name === "style") Object.assign(element.style, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, value);
}
