// Lights Out, with its quiet patterns.

toys.lightsout = (panel) => {
  const { effects, quiet, starts } = panel.data;
  const side = Math.sqrt(effects.length);
  let lit, solution, presses, timer;
  const choice = panel.control("start", restart);
  const hint = panel.control("hint", () => {
    hint.setAttribute("aria-pressed", hint.getAttribute("aria-pressed") !== "true");
    show();
    showBoard();
  });
  const undo = panel.control("undo", () => timer || (press(presses.pop()), show()));
  panel.control("again", restart);
  const lights = effects.map((_, light) =>
    html("button", {
      "aria-label": `Row ${Math.floor(light / side) + 1}, column ${(light % side) + 1}`,
      tabindex: light ? -1 : 0,
      onclick: () => timer || (press(light), presses.push(light), show()),
      onkeydown: (event) => step(event, light),
    }),
  );
  const parities = quiet.map(() => html("small"));
  panel.fill(".lights", lights);
  panel.fill(".quiet", quiet.map((pattern, i) =>
    html("button", { onclick: () => timer || pressAll(pattern) },
      html("span", { class: "unseen" }, `Press quiet pattern ${i + 1}. `),
      html("span", { class: "mini" }, pattern.map((on) => html("i", { class: `d${on}` }))),
      parities[i]),
  ));

  // On a small screen, the control that was used may be in view when the board is not.
  function showBoard() {
    panel.find(".lights").scrollIntoView({ block: "nearest" });
  }

  function step(event, light) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (!by) return;
    event.preventDefault();
    const there = lights[light + by] ?? lights[light];
    lights.forEach((button) => (button.tabIndex = button === there ? 0 : -1));
    there.focus();
  }

  function press(light) {
    for (const each of effects[light]) lit[each] ^= 1;
    if (solution) solution[light] ^= 1;
  }

  function pressAll(pattern) {
    const left = range(pattern.length).filter((light) => pattern[light]);
    panel.say("Pressing…");
    showBoard();
    timer = setInterval(() => {
      press(left[0]);
      draw((light) => light === left[0]);
      left.shift();
      if (left.length) return;
      timer = clearInterval(timer);
      show();
      panel.say(`${sum(pattern)} presses, and the board is just as it was.`);
    }, matchMedia("(prefers-reduced-motion)").matches ? 0 : 220);
  }

  function draw(isMarked) {
    lights.forEach((button, light) => {
      button.setAttribute("aria-pressed", lit[light] === 1);
      button.classList.toggle("marked", Boolean(isMarked(light)));
      button.title = isMarked(light) ? "Press this" : "";
    });
    quiet.forEach((pattern, i) => {
      const count = sum(pattern.map((on, light) => on & lit[light]));
      parities[i].textContent = `${count} on: ${count % 2 ? "odd" : "even"}`;
    });
  }

  function show() {
    const hinting = hint.getAttribute("aria-pressed") === "true";
    const all = solution ? [solution, ...quiet.map((pattern) => pattern.map((on, light) => on ^ solution[light]))] : [];
    const [shortest] = all.sort((a, b) => sum(a) - sum(b));
    draw((light) => hinting && shortest?.[light]);
    allow(undo, presses.length > 0);
    if (!sum(lit)) panel.say(`All dark, in ${counted(presses.length, "press", "presses")}. Well done!`);
    else if (!hinting) panel.say(`${counted(sum(lit), "light is", "lights are")} on.`);
    else if (shortest) panel.say(`Press the ${counted(sum(shortest), "marked light")}, in any order.`);
    else panel.say("There is no solution: a quiet pattern has an odd number of its lights on.");
  }

  function start() {
    const board = starts[choice.selectedIndex];
    [lit, solution, presses, timer] = [[...board.lit], board.presses && [...board.presses], [], clearInterval(timer)];
    show();
  }

  function restart() {
    start();
    showBoard();
  }

  start();
};
