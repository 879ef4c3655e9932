// Screens are built when a leak is opened, so that a long run opens as fast as a short one.
const { pieces, episodes } = JSON.parse(document.getElementById("replays").textContent);

function player(parent, caption, steps, first) {
  const figure = document.getElementById("player").content.firstElementChild.cloneNode(true);
  const part = (selector) => figure.querySelector(selector), slider = part("input");
  parent.append(figure);
  part("figcaption").textContent = caption;
  slider.max = steps.length - 1;
  const show = (wanted) => {
    slider.value = wanted;
    const step = steps[slider.valueAsNumber];
    // Only screens are markup, and every text in them was escaped when they were drawn.
    part(".screen").innerHTML = step.screen.map((piece) => pieces[piece]).join("");
    part(".said b").textContent = `Step ${slider.valueAsNumber + 1} of ${steps.length}${step.leak ? ": the leak" : ""}`;
    part(".words").textContent = step.words;
    part(".did").textContent = pieces[step.did];
    figure.classList.toggle("leaking", step.leak);
    const main = part(".screen main"), focus = part(".marked") ?? part(`[data-id="${CSS.escape(step.focus)}"]`);
    if (focus) main.scrollTop = focus.offsetTop - 450;
    for (const control of main.querySelectorAll("button, input, textarea, select")) Object.assign(control, { tabIndex: -1, readOnly: true });
  };
  slider.oninput = () => show(slider.valueAsNumber);
  for (const button of figure.querySelectorAll(".controls button")) {
    button.onclick = () => show(slider.valueAsNumber + Number(button.dataset.by));
  }
  show(first);
}

function fill(leak) {
  if (!leak.open || !leak.dataset.episode || leak.querySelector(".sides")) return;
  const sides = leak.appendChild(Object.assign(document.createElement("div"), { className: "sides" }));
  const steps = episodes[leak.dataset.episode], control = episodes[leak.dataset.control];
  const first = steps.findIndex((step) => step.leak);
  player(sides, control ? "With the change" : "The episode", steps, first);
  if (control?.length) player(sides, "The unchanged task", control, control.findLastIndex((step) => step.on_a_form));
}

for (const leak of document.querySelectorAll(".leak")) {
  leak.addEventListener("toggle", () => fill(leak));
  fill(leak);
}
