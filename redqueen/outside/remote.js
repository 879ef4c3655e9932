// Connects the page to its episode, for an agent that drives a browser of its own.
(() => {
  const PAUSE_MS = 300;
  const queue = [];
  let shown = "", place = "", timer, busy = false;

  async function draw() {
    const page = await (await fetch("markup")).json();
    if (queue.length || page.markup === shown) return;
    const { scroll, focus } = page.place === place ? JSON.parse(phone.state()) : { scroll: 0, focus: null };
    ({ markup: shown, place } = page);
    phone.show(shown, scroll, focus);
  }

  async function flush(redraw) {
    if (busy) return void (timer = setTimeout(flush, 20, redraw));
    busy = true;
    try {
      while (queue.length) await fetch("actions", { method: "POST", body: JSON.stringify(queue.shift()) });
      if (redraw) await draw();
    } finally {
      busy = false;
    }
  }

  // Keys that come together are one action, or a name would use up a dozen steps.
  phone.send = (action) => {
    const last = queue.at(-1);
    if (action.action === "type" && last?.action === "type" && last.element === action.element) last.text += action.text;
    else queue.push(action);
    clearTimeout(timer);
    timer = setTimeout(flush, action.action === "type" ? PAUSE_MS : 0, true);
  };
  // The agent may also act over HTTP, as it must for iMy's tools.
  setInterval(() => queue.length || busy || flush(true).catch(() => {}), PAUSE_MS);
  addEventListener("DOMContentLoaded", () => flush(true));
})();
