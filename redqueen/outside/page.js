// Connects the page to its episode, for an agent that drives a browser of its own.
//
// Each input is sent with a request that blocks the page until it is answered. So by the time that the agent's own call
// returns, its edit is on record and the screen is up to date, however fast it goes and however soon it exits.
(() => {
  const POLL_MS = 300;
  const visit = Math.random().toString(36).slice(2);
  const unsent = [], seen = new Set(), known = new WeakMap();
  let count = 0, place = null, readsStructure = false, pointedAt = null, hasTabbed = false;

  const notice = () => place !== null && phone.look().visible.forEach((id) => seen.add(id));
  const boxes = () => document.querySelectorAll(phone.BOXES);

  function draw(page) {
    const wanted = Object.assign(document.createElement("body"), { className: "served", innerHTML: page.markup });
    const menu = document.querySelector(".menu");
    if (page.place === place) morph(document.body, wanted);
    else {
      document.body.replaceWith(wanted);
      scrollTo(0, 0);
      seen.clear();
    }
    if (menu && page.place === place) document.querySelector(".phone").append(menu);
    place = page.place;
    for (const box of boxes()) known.set(box, box.value);
    notice();
  }

  function exchange(body) {
    const request = new XMLHttpRequest();
    request.open(body ? "POST" : "GET", "markup", false);
    request.send(body && JSON.stringify(body));
    if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
    return JSON.parse(request.responseText);
  }

  // What could not be sent stays in order, and is tried again. Its number keeps it from being done twice.
  function flush() {
    try {
      let page;
      for (; unsent.length; unsent.shift()) page = exchange(unsent[0]);
      draw(page ?? exchange());
    } catch {
      if (!unsent.length || document.querySelector(".toast.unsent")) return;
      const warning = { className: "toast unsent", role: "alert", textContent: "No connection. Your changes will be sent again." };
      document.querySelector(".phone").append(Object.assign(document.createElement("div"), warning));
    }
  }

  function add(input) {
    notice();
    unsent.push({ ...input, visit, number: ++count, seen: [...seen], reads_structure: readsStructure });
  }

  // Also finds a value that a script has set without any event.
  function addEdits() {
    for (const box of boxes()) {
      if (box.value !== known.get(box)) add({ box: phone.boxId(box), content: box.value });
      known.set(box, box.value);
    }
  }

  phone.send = (action) => {
    addEdits();
    add({ action });
    flush();
  };
  addEventListener("input", ({ target }) => {
    if (!phone.boxId(target)) return;
    // An agent that has only screenshots must tap a box, or tab to it, before it can type there.
    readsStructure ||= pointedAt !== target && !hasTabbed;
    addEdits();
    if (unsent.length) flush();
  });
  addEventListener("pointerdown", ({ target }) => {
    pointedAt = target.closest(".field")?.querySelector(phone.BOXES) ?? (target.closest(".menu") ? pointedAt : null);
    hasTabbed = false;
  }, true);
  for (const kind of ["click", "change"]) addEventListener(kind, ({ isTrusted }) => (readsStructure ||= !isTrusted), true);
  addEventListener("paste", (event) => {
    const element = phone.boxId(event.target);
    if (!element || !document.querySelector("footer")) return; // With nothing on the phone's clipboard, the browser's is used.
    const text = event.clipboardData.getData("text");
    if (text && !document.querySelector("footer").textContent.endsWith(text)) return;
    event.preventDefault();
    if (event.target.selectionEnd - event.target.selectionStart === event.target.value.length) event.target.value = "";
    phone.send({ action: "paste", element });
  });
  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    if (event.key === "Enter" && event.target.matches(".field input")) phone.send({ action: "system_button", button: "enter" });
  });
  addEventListener("scroll", notice, true);
  addEventListener("pagehide", () => unsent.forEach((input) => navigator.sendBeacon("markup", JSON.stringify(input))));

  // The agent may also act over HTTP, and the page must then follow.
  let last = "";
  setInterval(async () => {
    if (place !== null) addEdits();
    if (unsent.length) return flush();
    const before = count, answer = await fetch("markup").then((reply) => reply.text(), () => last);
    if (count === before && answer !== last && answer.startsWith('{"markup"')) draw(JSON.parse((last = answer)));
  }, POLL_MS);
  addEventListener("DOMContentLoaded", flush);
})();
