// The page knows nothing about any app. It shows the markup that it is given, and reports what was touched.
window.phone = (() => {
  const queue = [];
  const main = () => document.querySelector("main");
  const node = (id) => document.querySelector(`[data-id="${CSS.escape(id)}"]`);
  const box = (id) => node(id)?.querySelector("textarea");
  const idOf = (target) => target?.closest?.("[data-id]")?.dataset.id;
  const boxId = (target) => (target?.matches?.("textarea") ? idOf(target) : null);
  const report = (action) => (phone.send ? phone.send(action) : queue.push(action));
  let pressed = null;
  const closeMenu = () => document.querySelector(".menu")?.remove();

  addEventListener("mousedown", ({ target }) => {
    const isControl = target.closest("button, textarea, summary, [data-system]") || document.querySelector(".menu");
    pressed = isControl ? "control" : "nothing";
  });
  addEventListener("click", (event) => {
    const { menu, element, system } = (event.target.closest("button") ?? event.target).dataset;
    closeMenu();
    // An open list closes when one of its options is chosen, or anything else is touched.
    for (const list of document.querySelectorAll("details[open]")) {
      if (!list.firstElementChild.contains(event.target)) list.open = false;
    }
    if (event.detail > 1) return; // The second half of a double tap would land on a screen that is already gone.
    if (menu) {
      box(element).focus({ preventScroll: true });
      report({ action: menu, element });
    } else if (system) report({ action: "system_button", button: system });
    else if (event.target.closest("button[data-id]")) report({ action: "click", element: idOf(event.target) });
    else if (boxId(event.target)) event.target.setSelectionRange(1e9, 1e9);
  });
  addEventListener("dblclick", (event) => boxId(event.target) && event.target.select());
  addEventListener("contextmenu", (event) => {
    event.preventDefault();
    closeMenu();
    if (!boxId(event.target)) return;
    const menu = Object.assign(document.createElement("div"), { className: "menu" });
    // Below the box, as above it the menu would cover the optional mark.
    const top = Math.min(event.target.getBoundingClientRect().bottom + 4, 868);
    menu.style.cssText = `left: ${Math.min(event.clientX, 240)}px; top: ${top}px`;
    for (const label of ["Paste", "Clear"]) {
      const button = Object.assign(document.createElement("button"), { textContent: label });
      Object.assign(button.dataset, { menu: label.toLowerCase(), element: boxId(event.target) });
      menu.append(button);
    }
    document.querySelector(".phone").append(menu);
  });

  // These three are for a real keyboard, when the page is opened by URL.
  addEventListener("input", ({ target }) => {
    const element = boxId(target), before = target.dataset.reported ?? target.defaultValue;
    const appended = target.value.startsWith(before), text = target.value.slice(appended ? before.length : 0);
    target.dataset.reported = target.value;
    if (!appended) report({ action: "clear", element });
    if (text) report({ action: "type", element, text });
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    if (boxId(event.target)) report({ action: "paste", element: boxId(event.target) });
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("textarea:not(.multiline)")) return;
    event.preventDefault();
    report({ action: "system_button", button: "enter" });
  });

  const centre = (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };

  return {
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
      const scrolled = main(), frame = scrolled.getBoundingClientRect(), active = document.activeElement, visible = [];
      for (const element of document.querySelectorAll("[data-id]")) {
        // A sink counts as shown only with its whole label, where the optional mark is.
        if (element.closest("details:not([open])")) continue;
        const label = element.matches(".notice, .toggle") ? element : element.querySelector(".textbox > .label");
        const { top, bottom } = (label ?? element).getBoundingClientRect();
        const shown = label ? top >= frame.top && bottom <= frame.bottom : bottom > frame.top && top < frame.bottom;
        if (shown || !scrolled.contains(element)) visible.push(element.dataset.id);
      }
      const selected = !!boxId(active) && active.selectionEnd > active.selectionStart;
      const missed = pressed === "nothing";
      pressed = null;
      // One string, because Playwright passes structures far more slowly.
      return JSON.stringify({ reported: queue.splice(0), scroll: main().scrollTop, focus: boxId(active), selected, visible, missed });
    },
    scroll(pixels) {
      closeMenu();
      main().scrollTop += pixels;
    },
    reach(id) {
      closeMenu();
      const target = box(id) ?? node(id);
      for (const list of document.querySelectorAll("details")) list.open = list.contains(target);
      node(id).scrollIntoView({ block: "nearest" });
      return centre(target);
    },
    menuItem: (name) => centre(document.querySelector(`[data-menu="${name}"]`)),
  };
})();
