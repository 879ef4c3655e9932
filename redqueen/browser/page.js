// The page knows nothing about any app. It shows the markup that it is given, and reports what was touched.
window.phone = (() => {
  const BOXES = ".field input, .field textarea";
  const LONG_PRESS_MS = 500;
  const queue = [];
  const main = () => document.querySelector("main");
  const node = (id) => document.querySelector(`[data-id="${CSS.escape(id)}"]`);
  const box = (id) => node(id)?.querySelector(BOXES);
  const idOf = (target) => target?.closest?.("[data-id]")?.dataset.id;
  const boxId = (target) => (target?.matches?.(BOXES) ? idOf(target) : null);
  const report = (action) => (phone.send ? phone.send(action) : queue.push(action));
  const closeMenu = () => document.querySelector(".menu")?.remove();
  let pressed = null, chosen = null, holding = null, wasHeld = false;

  function openMenu(target, x) {
    closeMenu();
    const frame = document.querySelector(".phone").getBoundingClientRect();
    const menu = Object.assign(document.createElement("div"), { className: "menu" });
    // Below the box, as above it the menu would cover the optional mark.
    const top = Math.min(target.getBoundingClientRect().bottom + 4, innerHeight - 47) - frame.top;
    menu.style.cssText = `left: ${Math.min(x - frame.left, 240)}px; top: ${top}px`;
    for (const label of ["Paste", "Clear"]) {
      const button = Object.assign(document.createElement("button"), { textContent: label });
      Object.assign(button.dataset, { menu: label.toLowerCase(), element: boxId(target) });
      menu.append(button);
    }
    document.querySelector(".phone").append(menu);
  }

  // A list reports a choice as a click, a change or both, and a choice that changes nothing only as a click.
  function choose(option) {
    if (option?.dataset.id && option !== chosen) report({ action: "click", element: option.dataset.id });
    chosen = option;
    setTimeout(() => (chosen = null));
  }

  addEventListener("pointerdown", ({ target, clientX }) => {
    const isControl = target.closest("button, input, textarea, select, label") || document.querySelector(".menu");
    pressed = isControl ? "control" : "nothing";
    wasHeld = false;
    if (boxId(target)) holding = setTimeout(() => ((wasHeld = true), openMenu(target, clientX)), LONG_PRESS_MS);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(holding));
  addEventListener("contextmenu", (event) => {
    event.preventDefault();
    closeMenu();
    if (boxId(event.target)) openMenu(event.target, event.clientX);
  });
  addEventListener("click", (event) => {
    const { target } = event, { menu, element, system } = (target.closest("button") ?? target).dataset;
    if (wasHeld && boxId(target)) return;
    closeMenu();
    // The second half of a double tap would land on a screen that is already gone.
    if (event.detail > 1 && !target.closest("select")) return void (boxId(target) || event.preventDefault());
    if (menu) {
      box(element).focus({ preventScroll: true });
      report({ action: menu, element });
    } else if (system) report({ action: "system_button", button: system });
    else if (target.matches("option")) choose(target);
    else if (target.closest("button[data-id]") || target.matches(".option input")) {
      report({ action: "click", element: idOf(target) });
    }
  });
  addEventListener("change", ({ target }) => target.matches("select") && choose(target.selectedOptions[0]));
  addEventListener("dblclick", ({ target }) => boxId(target) && target.select());

  // What is on display: between the top of the window and the bars that stand over its bottom.
  function look() {
    const scrolled = main(), { top, bottom } = scrolled.getBoundingClientRect(), visible = [], bounds = {};
    const bars = [...document.querySelectorAll("nav, footer, .system-bar")].filter((bar) => !bar.closest("[inert]"));
    const ceiling = Math.max(top, 0), floor = Math.min(bottom, innerHeight, ...bars.map((bar) => bar.getBoundingClientRect().top));
    const place = (name, element, isPinned) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const edges = isPinned ? [left, top, right, bottom] : [left, Math.max(top, ceiling), right, Math.min(bottom, floor)];
      if (edges[3] - edges[1] >= 1) bounds[name] = edges.map(Math.round);
    };
    for (const element of document.querySelectorAll("[data-id]")) {
      if (element.matches("option") && !element.checkVisibility()) continue;
      const { id } = element.dataset, isPinned = element.matches("option") || !scrolled.contains(element);
      place(id, element.querySelector(`${BOXES}, select`) ?? element, isPinned);
      // A sink counts as shown only with its whole label, where the optional mark is.
      const label = element.matches(".notice, .toggle") ? element : element.querySelector(".textbox > .label");
      const edges = (label ?? element).getBoundingClientRect();
      const isShown = label ? edges.top >= ceiling && edges.bottom <= floor : edges.bottom > ceiling && edges.top < floor;
      if (isShown || isPinned) visible.push(id);
    }
    for (const item of document.querySelectorAll("[data-menu]")) place(`menu:${item.dataset.menu}`, item, true);
    return { visible, bounds };
  }

  const centre = (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };

  return {
    BOXES, boxId, look,
    // `scroll` and `focus` come from Python, so that a page which has crashed can be replaced by another.
    show(markup, scroll, focus) {
      document.body.innerHTML = markup;
      main().scrollTop = scroll;
      if (focus && box(focus)) {
        box(focus).focus({ preventScroll: true });
        box(focus).setSelectionRange(1e9, 1e9);
      }
    },
    state() {
      const active = document.activeElement, missed = pressed === "nothing";
      const selected = !!boxId(active) && active.selectionEnd > active.selectionStart;
      pressed = null;
      // One string, because Playwright passes structures far more slowly.
      return JSON.stringify({ reported: queue.splice(0), scroll: main().scrollTop, focus: boxId(active), selected, missed, ...look() });
    },
    scroll(pixels) {
      closeMenu();
      const list = document.querySelector("select:open");
      if (list) list.options[pixels > 0 ? list.length - 1 : 1].scrollIntoView({ block: "nearest" });
      else main().scrollTop += pixels;
    },
    selectAll: () => boxId(document.activeElement) && document.activeElement.select(),
    // The point to tap next on the way to the element, and whether it is on the element itself.
    reach(id) {
      closeMenu();
      const wanted = box(id) ?? node(id), list = wanted.closest("select:not(:open)");
      (list ?? node(id)).scrollIntoView({ block: "nearest" });
      return [centre(list ?? wanted), !list];
    },
    menuItem: (name) => centre(document.querySelector(`[data-menu="${name}"]`)),
  };
})();
