// Brings an element up to date with another, keeping every node that is still there. An agent may hold a reference to one.
function morph(shown, wanted) {
  const keyOf = (node) => `${node.nodeName} ${node.dataset?.id ?? node.querySelector?.("[data-id]")?.dataset.id ?? ""}`;
  // The containers of a page are known by their kind alone, as what comes first in them changes.
  const nameOf = (node) => (node.matches?.(".phone, .display, main, .scrim, .sheet") ? node.className : keyOf(node));

  if (shown.nodeType === Node.TEXT_NODE) return void (shown.data !== wanted.data && (shown.data = wanted.data));
  for (const { name } of [...shown.attributes]) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  // Setting a value moves the caret, even to what the box already holds.
  if (shown.matches(phone.BOXES)) return void (shown.value !== wanted.value && (shown.value = wanted.value));
  if (shown.matches("input")) shown.checked = wanted.checked;
  const choice = wanted.selectedIndex, names = [...wanted.childNodes].map(nameOf);

  let next = shown.firstChild;
  for (const [position, child] of [...wanted.childNodes].entries()) {
    while (next && !names.includes(nameOf(next), position)) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
    if (next && nameOf(next) === names[position]) {
      morph(next, child);
      next = next.nextSibling;
    } else shown.insertBefore(child, next);
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
  if (shown.matches("select")) shown.selectedIndex = choice;
}
