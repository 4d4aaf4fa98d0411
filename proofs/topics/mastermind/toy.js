// Mastermind, where the reader may change a pin.

toys.mastermind = (panel) => {
  const { nodes, root, most } = panel.data;
  const colours = [1, 2, 3, 4, 5, 6];
  const code = [3, 6, 2, 5];
  let node, turn, answered, spent; // `answered` is the code as it stood at the last answer
  const pins = code.map((_, pin) => html("button", { onclick: () => allowed(pins[pin]) && recolour(pin) }));
  const guess = panel.control("guess", ask);
  panel.control("again", start);
  panel.fill(".pins", pins);
  const changed = () => (turn ? code.findIndex((colour, pin) => colour !== answered[pin]) : -1);

  function recolour(pin) {
    code[pin] = (code[pin] % colours.length) + 1;
    show();
  }

  function ask() {
    const [word, ...branches] = nodes[node].split(" ");
    const tried = [...word].map(Number);
    const having = (pegs, colour) => pegs.filter((each) => each === colour).length;
    const hits = tried.filter((colour, pin) => colour === code[pin]).length;
    const blows = sum(colours.map((colour) => Math.min(having(tried, colour), having(code, colour)))) - hits;
    const answer = `${counted(hits, "hit")}, ${counted(blows, "blow")}`;
    const note = changed() < 0 ? "" : `after you changed pin ${changed() + 1}`;
    panel.find(".guesses").append(html("li", {},
      html("span", { class: "pins" }, tried.map((colour) => html("span", { class: `c${colour}` }, colour))),
      html("span", { class: "answer", role: "img", "aria-label": answer }, range(hits + blows).map((i) => html("i", { class: i < hits ? "peg hit" : "peg" }))),
      html("small", {}, note)));
    spent ||= changed() >= 0;
    [turn, answered] = [turn + 1, [...code]];
    node = hits === code.length ? null : +branches.find((branch) => branch.startsWith(`${hits}${blows}:`)).slice(3);
    show(`${word} gets ${answer}. `);
  }

  function show(news = "") {
    const over = node === null;
    pins.forEach((button, pin) => {
      button.textContent = code[pin];
      button.className = `c${code[pin]}`;
      button.setAttribute("aria-label", `Pin ${pin + 1}, colour ${code[pin]}`);
      allow(button, !over && !spent && (changed() < 0 || changed() === pin));
    });
    allow(guess, !over);
    guess.textContent = over ? "Found" : `Guess ${turn + 1}`;
    if (over) panel.say(`Found in ${counted(turn, "guess", "guesses")}, of the ${most} allowed.`);
    else if (!turn) panel.say("Press a pin to change its colour. Then let the book guess.");
    else if (changed() >= 0) panel.say(`Pin ${changed() + 1} is changed, and the book has not been told.`);
    else panel.say(news + (spent ? "Your change is used up." : "You may still change one pin."));
  }

  function start() {
    [node, turn, spent] = [root, 0, false];
    panel.fill(".guesses");
    show();
  }

  start();
};
