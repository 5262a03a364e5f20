// Text reaches the pages only as text nodes, never as HTML.

export const $ = (id) => document.getElementById(id);

export function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

// Scrolls `pane`, and nothing round it, until `child` can be seen.
export function reveal(pane, child) {
  const outer = pane.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 3;
  }
}
